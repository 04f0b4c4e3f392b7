package dev.daybreak.engine.transfer.file;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.excel.Cell;
import dev.daybreak.engine.transfer.excel.Row;
import dev.daybreak.engine.transfer.excel.SheetRows;
import dev.daybreak.engine.transfer.excel.Workbook;
import dev.daybreak.engine.transfer.excel.Workbook.Sheet;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.sql.table.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Picks the sheet of a workbook to load: the one that the statement names, or else the only visible one that holds a
 * table. It never just takes the first, since people add and reorder sheets.
 */
final class SheetChoice {
    private SheetChoice() {}

    /** The named sheet, or else the only visible one with more than notes. Empty if there is nothing to load. */
    static Optional<Sheet> of(Workbook workbook, Wanted wanted) throws IOException {
        DataFile file = wanted.file();
        Optional<String> name = wanted.options().sheet().name();
        if (name.isPresent()) {
            Sheet sheet = named(workbook.sheets(), file, name.get());
            return workbook.holdsData(sheet) ? Optional.of(sheet) : Optional.empty();
        }
        List<Sheet> filled = new ArrayList<>();
        for (Sheet sheet : workbook.sheets()) {
            if (workbook.holdsData(sheet)) {
                filled.add(sheet);
            }
        }
        List<Sheet> visible = filled.stream().filter(sheet -> !sheet.hidden()).toList();
        if (visible.size() == 1 || filled.isEmpty()) {
            return visible.stream().findFirst();
        }
        List<Sheet> tables = new ArrayList<>();
        for (Sheet sheet : visible) {
            if (!holdsNotes(workbook, sheet, wanted.columns())) {
                tables.add(sheet);
            }
        }
        if (tables.size() == 1) {
            return Optional.of(tables.get(0));
        }
        throw file.refusal("has data in the sheets %s; name the one to load, as in 'sheet'='%s'"
                .formatted(
                        listed(filled),
                        (visible.isEmpty() ? filled : visible).get(0).name()));
    }

    /**
     * Whether a sheet can be neither the table nor more of its rows: it names none of the columns, and is too narrow
     * for them.
     *
     * @param columns none if they are yet to be found
     */
    private static boolean holdsNotes(Workbook workbook, Sheet sheet, List<Column> columns) throws IOException {
        int narrowest = columns.isEmpty() ? 2 : columns.size();
        try (SheetRows rows = workbook.rows(sheet)) {
            for (int read = 0; read < FileOptions.MOST_HEADER_LINES; read++) {
                Row row = rows.next();
                if (row == null) {
                    return true;
                }
                List<String> texts = row.cells().stream()
                        .filter(Objects::nonNull)
                        .map(Cell::stored)
                        .toList();
                if (texts.size() >= narrowest
                        || new Names(texts).missing(columns).size() < columns.size()) {
                    return false;
                }
            }
        }
        // Notes are not that long.
        return false;
    }

    private static Sheet named(List<Sheet> sheets, DataFile file, String name) {
        List<Sheet> exact =
                sheets.stream().filter(sheet -> sheet.name().equals(name)).toList();
        List<Sheet> found = !exact.isEmpty()
                ? exact
                : sheets.stream()
                        .filter(sheet -> sheet.name().strip().equalsIgnoreCase(name.strip()))
                        .toList();
        if (found.size() != 1) {
            throw file.refusal("has no sheet '" + name + "' (it has " + listed(sheets) + ")");
        }
        if (!found.get(0).hasCells()) {
            throw file.refusal("has a chart or a macro, and no cells, in the sheet '" + name + "'");
        }
        return found.get(0);
    }

    private static String listed(List<Sheet> sheets) {
        return sheets.stream()
                .map(sheet -> "'" + sheet.name() + "'" + (sheet.hidden() ? " (hidden)" : ""))
                .collect(joining(", "));
    }
}
