package dev.daybreak.engine.workspace;

import dev.daybreak.engine.RowsFormat;
import java.io.IOException;
import java.io.InputStream;

/**
 * What a reader's query gave, complete and in its format. The file has no name any longer, so nothing can change it,
 * and its room is free again once the stream is closed or the process has ended.
 */
public record Answer(RowsFormat.Written written, long bytes, InputStream content) implements AutoCloseable {
    @Override
    public void close() throws IOException {
        content.close();
    }
}
