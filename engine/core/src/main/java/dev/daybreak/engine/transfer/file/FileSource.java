package dev.daybreak.engine.transfer.file;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Source;

/** A source that is one file. */
interface FileSource extends Source {
    /** What the file calls its columns. */
    Names names();
}
