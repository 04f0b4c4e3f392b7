package dev.daybreak.engine.transfer.file;

import dev.daybreak.engine.transfer.excel.Merges;
import dev.daybreak.engine.transfer.excel.Row;
import dev.daybreak.engine.transfer.excel.SheetRows;
import dev.daybreak.engine.transfer.stage.Workbench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Guesses the titles and the header of a sheet from its first rows, as {@link CsvOutline} does for a CSV file. It is
 * used to propose a table for a workbook.
 */
final class SheetOutline {
    private SheetOutline() {}

    /** Empty for a workbook without data, where that is allowed. */
    static Optional<CsvOutline> of(DataFile file, FileOptions options, boolean mayLackHeader, Workbench bench) {
        FileOptions asCsv = options.forCopyOfSheet(options.headerLines(), false);
        return OpenSheet.read(new Wanted(file, List.of(), Map.of(), options), bench, sheet -> {
            List<List<String>> head = withoutGroupNames(sheet);
            List<Integer> all = IntStream.range(
                            0, head.stream().mapToInt(List::size).max().orElse(0))
                    .boxed()
                    .toList();
            if (all.isEmpty()) {
                throw sheet.file().refusal("has nothing in its first " + FileOptions.MOST_HEADER_LINES + " rows");
            }
            // The empty columns that people leave as a margin matter only where columns go by position.
            List<Integer> used = all.stream()
                    .filter(column ->
                            head.stream().anyMatch(row -> !label(row, column).isBlank()))
                    .toList();
            CsvOutline outline = CsvOutline.of(lines(head, used), asCsv, Format.XLSX, mayLackHeader);
            return outline.needsPositions()
                    ? CsvOutline.of(lines(head, all), asCsv, Format.XLSX, mayLackHeader)
                    : outline;
        });
    }

    /** Rows at the top with cells merged over several columns name the table or groups of columns, and no column. */
    private static List<List<String>> withoutGroupNames(OpenSheet sheet) throws IOException {
        List<List<String>> head = new ArrayList<>(sheet.head());
        Merges merges = sheet.merges().get();
        try (SheetRows rows = sheet.rows()) {
            for (Row row = rows.next(); row != null && row.number() < head.size(); row = rows.next()) {
                merges.enter(row);
                long filled = filled(head.get(row.number() - 1));
                if (merges.spanColumns() && filled < filled(head.get(row.number()))) {
                    head.set(row.number() - 1, List.of());
                } else if (filled > 1) {
                    break;
                }
            }
        }
        return head;
    }

    private static long filled(List<String> labels) {
        return labels.stream().filter(label -> !label.isBlank()).count();
    }

    /** Every row is as wide as the sheet, but for a lone cell above a table of several columns, which is its title. */
    private static List<String> lines(List<List<String>> head, List<Integer> columns) {
        List<String> lines = new ArrayList<>();
        boolean inTable = false;
        for (List<String> row : head) {
            List<String> fields =
                    columns.stream().map(column -> label(row, column)).toList();
            inTable |= filled(fields) >= Math.min(2, columns.size());
            lines.add(inTable && filled(fields) > 0 ? OpenSheet.line(fields) : "");
        }
        return lines;
    }

    private static String label(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }
}
