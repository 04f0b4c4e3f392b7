package dev.daybreak.engine.transfer.file;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.excel.BadWorkbook;
import dev.daybreak.engine.transfer.excel.Cell;
import dev.daybreak.engine.transfer.excel.CellTexts;
import dev.daybreak.engine.transfer.excel.Merges;
import dev.daybreak.engine.transfer.excel.Row;
import dev.daybreak.engine.transfer.excel.SheetRows;
import dev.daybreak.engine.transfer.excel.UnreadableCell;
import dev.daybreak.engine.transfer.excel.Workbook;
import dev.daybreak.engine.transfer.stage.Spellings;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sheet that a statement reads, with what is needed to turn its cells into text. It is valid only inside
 * {@link #read}, which closes the workbook afterwards.
 *
 * @param file the workbook, under a name that includes the sheet's
 */
record OpenSheet(DataFile file, Workbook workbook, Workbook.Sheet sheet, Supplier<Merges> merges, CellTexts texts) {
    /** Stands between the cells of a row. Hardly any text has it, so hardly any needs quotes. */
    static final String DELIMITER = "\u001f";

    private static final int LONGEST_HEAD = 1 << 20;

    interface Work<T> {
        T on(OpenSheet sheet) throws IOException;
    }

    /** Empty for a workbook without data, where that is allowed. */
    static <T> Optional<T> read(Wanted wanted, Workbench bench, Work<T> work) {
        DataFile file = wanted.file();
        FileOptions options = wanted.options();
        if (file.path().toFile().length() == 0) {
            return nothing(file, "is empty, as a failed export leaves a file", options);
        }
        try (Workbook workbook = Workbook.open(file.path(), bench::temporaryFile, bench::checkNotCancelled)) {
            Optional<String> name = options.sheet().name();
            Workbook.Sheet sheet = SheetChoice.of(workbook, wanted).orElse(null);
            if (sheet == null) {
                String where = name.map(given -> "the sheet '" + given + "'").orElse("any sheet");
                return nothing(file, "has nothing in " + where + ", not even a header", options);
            }
            Spellings spellings = options.spellings();
            var texts = new CellTexts(
                    workbook.countsFrom1904(),
                    spellings.decimalMark().orElse(".").charAt(0),
                    spellings.dateFormat().isPresent() || spellings.timeFormat().isPresent());
            var named = new DataFile(file.name() + ", sheet " + sheet.name(), file.path());
            return Optional.of(work.on(new OpenSheet(named, workbook, sheet, workbook.merges(sheet), texts)));
        } catch (BadWorkbook e) {
            throw file.refusal(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    SheetRows rows() throws IOException {
        return workbook.rows(sheet);
    }

    /** The {@link #labels} of the first rows, among which a header must be. An empty row has none. */
    List<List<String>> head() throws IOException {
        List<List<String>> head = new ArrayList<>();
        Merges merged = merges.get();
        int length = 0;
        try (SheetRows rows = rows()) {
            for (Row row = rows.next();
                    row != null && row.number() <= FileOptions.MOST_HEADER_LINES && length < LONGEST_HEAD;
                    row = rows.next()) {
                while (head.size() < row.number() - 1) {
                    head.add(List.of());
                }
                List<String> labels = labels(merged.enter(row), merged);
                length += labels.stream().mapToInt(String::length).sum();
                head.add(labels);
            }
        }
        return head;
    }

    /**
     * A row as it would name columns. In a header of two rows, a name that is merged over both stands in the second
     * too.
     */
    List<String> labels(Row row, Merges merged) {
        return IntStream.range(0, merged.width(row))
                .mapToObj(column -> {
                    Merges.Merged above = merged.at(column);
                    return shown(above == null ? row.cell(column) : above.value())
                            .replaceAll("[\\r\\n]+", " ");
                })
                .toList();
    }

    /** The text of a cell that is not loaded, and so cannot be wrong. */
    String shown(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        try {
            return texts.of(cell, Primitive.STRING);
        } catch (UnreadableCell harmless) {
            return cell.stored();
        }
    }

    static String line(List<String> labels) {
        return labels.stream().map(OpenSheet::field).collect(joining(DELIMITER));
    }

    static String field(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) == '"') {
                return '"' + text.replace("\"", "\"\"") + '"';
            }
        }
        return text;
    }

    private static <T> Optional<T> nothing(DataFile file, String reason, FileOptions options) {
        if (!options.allowEmptyFiles()) {
            throw file.refusal(reason + "; if that means no rows, set 'allow.empty.files'='true'");
        }
        return Optional.empty();
    }
}
