package dev.daybreak.engine.transfer.file;

import java.util.Locale;
import java.util.Optional;

/** The properties of a statement that apply only to workbooks: which sheet, and how to load merged cells. */
record SheetOptions(Optional<String> name, Merged merged) {
    /** Which rows get the value of a cell that is merged over several. */
    enum Merged {
        /** All of them, but a number is refused: it may be an id, or an amount that must be counted once. */
        UNSAID,
        REPEAT,
        ONCE
    }

    String nameToWrite() {
        return name.orElse("Sheet1");
    }

    static SheetOptions of(Optional<String> name, Optional<String> merged) {
        return new SheetOptions(
                name,
                merged.map(word -> Merged.valueOf(word.toUpperCase(Locale.ROOT)))
                        .orElse(Merged.UNSAID));
    }
}
