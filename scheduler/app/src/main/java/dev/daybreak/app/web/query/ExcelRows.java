package dev.daybreak.app.web.query;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.engine.transfer.excel.Limits;
import dev.daybreak.engine.transfer.excel.SheetWriter;
import dev.daybreak.engine.transfer.excel.WorkbookWriter;
import dev.daybreak.engine.transfer.tidy.Heading;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** All rows of a result as a workbook, with the cells that an UNLOAD writes. */
record ExcelRows(int mostRows) implements FileRows {
    /** A sheet states its columns' widths before its rows, so they go by the first few. */
    private static final int ROWS_MEASURED = 200;

    /** A later number that is wider than its column would show as ####. Excel's numbers have at most 15 digits. */
    private static final int NUMBER_WIDTH = 15;

    @Override
    public String label() {
        return "xlsx";
    }

    @Override
    public String contentType() {
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    }

    @Override
    public Written write(List<Heading> columns, Iterator<List<@Nullable Object>> rows, OutputStream out)
            throws IOException {
        Iterator<List<@Nullable String>> texts = Iterators.transform(rows, ExcelRows::texts);
        List<List<@Nullable String>> first = ImmutableList.copyOf(Iterators.limit(texts, ROWS_MEASURED));
        var workbook = new WorkbookWriter(out, List.of("Sheet1"));
        SheetWriter sheet = workbook.nextSheet(
                new SheetWriter.Layout(true, ""),
                IntStream.range(0, columns.size())
                        .mapToObj(i -> field(columns.get(i), i, first))
                        .toList());
        long count = 0;
        for (var all = Iterators.concat(first.iterator(), texts); all.hasNext(); ) {
            requireRoom(++count);
            if (count == Limits.ROWS) {
                throw new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "there are more than the " + Wording.count(Limits.ROWS - 1, "row")
                                + " that fit a sheet of Excel; download them as CSV");
            }
            sheet.write(all.next());
        }
        sheet.finish();
        workbook.finish();
        return new Written(count, false);
    }

    private static List<@Nullable String> texts(List<@Nullable Object> row) {
        List<@Nullable String> texts = new ArrayList<>(row.size());
        row.forEach(value -> texts.add(value == null ? null : Cells.text(value)));
        return texts;
    }

    private static SheetWriter.Field field(Heading column, int index, List<List<@Nullable String>> rows) {
        int longest = rows.stream()
                .mapToInt(row -> StringUtils.length(row.get(index)))
                .max()
                .orElse(0);
        int least = column.type().isTemporal()
                ? timeWidth(column.type())
                : column.type().isNumeric() ? NUMBER_WIDTH : 0;
        return new SheetWriter.Field(column.name(), column.type(), Math.max(longest, least));
    }

    private static int timeWidth(DataType type) {
        return (type == DataType.Primitive.DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss.000").length();
    }
}
