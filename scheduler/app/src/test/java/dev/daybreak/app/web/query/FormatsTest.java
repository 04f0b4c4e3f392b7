package dev.daybreak.app.web.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.engine.RowsFormat;
import dev.daybreak.engine.transfer.excel.Limits;
import dev.daybreak.sql.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final List<RowsFormat.Heading> TEXT =
            List.of(new RowsFormat.Heading("note", DataType.Primitive.STRING));

    @Test
    void aSheetIsRefusedAtTheFirstRowThatDoesNotFit() {
        assertThatThrownBy(() -> write(new ExcelRows(Integer.MAX_VALUE), Limits.ROWS, null))
                .hasMessageContainingAll("1,048,575 rows", "as CSV");
    }

    @Test
    void aTextTooLongForACellIsNotCut() {
        assertThatThrownBy(() -> write(new ExcelRows(10), 1, "x".repeat(32_768)))
                .hasMessageContaining("the column note");
    }

    @Test
    void aDownloadOfExactlyTheLimitIsWhole() throws IOException {
        assertThat(write(new CsvRows(5), 5, "a")).isEqualTo(new RowsFormat.Written(5, false));
    }

    @Test
    void largeRowsAreShownAsFarAsTheyFit() throws IOException {
        assertThat(write(new JsonRows(10), 2, "x".repeat(JsonRows.MOST_BYTES / 2)))
                .isEqualTo(new RowsFormat.Written(1, true));
        assertThatThrownBy(() -> write(new JsonRows(10), 1, "x".repeat(JsonRows.MOST_BYTES)))
                .hasMessageContaining("first row");
    }

    @Test
    void aFileNameStaysInsideItsHeader() {
        assertThat(Recipient.attachment("表/a\"\r\n b.csv"))
                .isEqualTo("attachment; filename=\"__a____b.csv\"; filename*=UTF-8''%E8%A1%A8_a___%20b.csv");
    }

    private static RowsFormat.Written write(RowsFormat format, int rows, String value) throws IOException {
        List<Object> row = Collections.singletonList(value);
        return format.write(TEXT, Collections.nCopies(rows, row).iterator(), OutputStream.nullOutputStream());
    }
}
