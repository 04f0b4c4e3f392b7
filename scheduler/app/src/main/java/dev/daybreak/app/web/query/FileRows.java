package dev.daybreak.app.web.query;

import dev.daybreak.engine.RowsFormat;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;

/**
 * A file format for downloads. A download is never cut short: a result with too many rows is refused. The format's
 * label is also the file's extension.
 */
sealed interface FileRows extends RowsFormat permits CsvRows, ExcelRows {
    int mostRows();

    String contentType();

    /** One more than may be written, so that too many are noticed. */
    @Override
    default long rowsWanted() {
        return mostRows() + 1L;
    }

    default void requireRoom(long rows) {
        if (rows > mostRows()) {
            throw new DaybreakException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "there are more than " + Wording.count(mostRows(), "row")
                            + "; download them in parts, or raise `query.download_rows` in daybreak.yml");
        }
    }
}
