package dev.daybreak.engine.transfer.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.engine.transfer.tidy.Row;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes rows that Java has split to a temporary CSV file, in a fixed dialect that DuckDB cannot misread. Each row
 * starts with its line number in the original file, so that an error can name that line.
 */
final class NumberedCopy implements AutoCloseable {
    private final OutputStream out;
    private final StringBuilder record = new StringBuilder();

    NumberedCopy(Path file) throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
    }

    /** A table function that gives the fields of such a copy, and each row's line as {@code Reading.PLACE}. */
    static String read(Path file, int width) {
        return new CsvDialect(",", "\"", "\"", "", width).readNumbered(file);
    }

    /** Every value is in quotes, so an empty field can only be NULL. */
    void write(Row row) {
        record.setLength(0);
        record.append(row.line());
        for (String cell : row.cells()) {
            record.append(',');
            if (cell != null) {
                record.append('"').append(cell.replace("\"", "\"\"")).append('"');
            }
        }
        try {
            out.write(record.append('\n').toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
