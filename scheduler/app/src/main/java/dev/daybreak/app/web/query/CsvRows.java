package dev.daybreak.app.web.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.engine.transfer.tidy.Heading;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** All rows of a result, as {@code sql --format csv} prints them. */
record CsvRows(int mostRows) implements FileRows {
    private static final CSVFormat CSV =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    /** Without it, Excel does not take the file for UTF-8. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    @Override
    public String label() {
        return "csv";
    }

    @Override
    public String contentType() {
        return "text/csv;charset=utf-8";
    }

    @Override
    public Written write(List<Heading> columns, Iterator<List<@Nullable Object>> rows, OutputStream out)
            throws IOException {
        var line = new StringBuilder().append(BYTE_ORDER_MARK);
        print(columns.stream().map(Heading::name).toList(), line, out);
        long count = 0;
        while (rows.hasNext()) {
            requireRoom(++count);
            print(rows.next(), line, out);
        }
        return new Written(count, false);
    }

    private static void print(List<?> values, StringBuilder line, OutputStream out) throws IOException {
        for (int i = 0; i < values.size(); i++) {
            CSV.print(Cells.forSpreadsheet(values.get(i)), line, i == 0);
        }
        CSV.println(line);
        out.write(line.toString().getBytes(UTF_8));
        line.setLength(0);
    }
}
