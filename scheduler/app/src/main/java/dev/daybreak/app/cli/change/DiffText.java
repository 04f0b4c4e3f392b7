package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.cli.sql.Cells;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.diff.TableDiff.ColumnChange;
import dev.daybreak.engine.diff.TableDiff.Sample;
import dev.daybreak.project.text.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One table's differences in words. No line holds a control character. */
public record DiffText(TableDiff diff) {
    private static final int LONGEST_VALUE = 80;
    private static final int LEAD_IN = 20;

    /** Such as {@code 1,200 → 1,203 rows: 3 added, 210 changed, by product_id}. */
    String summary() {
        String rows = (diff.rowsBefore() == diff.rowsAfter() ? "" : number(diff.rowsBefore()) + " → ")
                + Wording.count(diff.rowsAfter(), "row");
        List<String> parts = new ArrayList<>();
        addCount(parts, diff.added(), " added");
        addCount(parts, diff.removed(), " removed");
        addCount(parts, diff.changed(), " changed");
        if (parts.isEmpty()) {
            parts.add(diff.differs() ? "only the columns differ" : "no difference");
        } else {
            parts.add(diff.key().isEmpty() ? "without a key" : "by " + String.join(", ", diff.key()));
        }
        String rounding = diff.rounding() == 0 ? "" : "; " + number(diff.rounding()) + " equal but for rounding";
        return TextTable.printable(rows + ": " + String.join(", ", parts) + rounding);
    }

    /** The columns that differ, then the samples, marked {@code ~}, {@code +} and {@code -}. */
    List<String> details() {
        return Stream.concat(
                        aboutColumns().stream(),
                        diff.samples().stream().map(this::line).map(TextTable::printable))
                .toList();
    }

    public List<String> aboutColumns() {
        Stream<String> hint = diff.differIn().isEmpty()
                ? Stream.empty()
                : Stream.of("the added and removed rows differ in " + String.join(", ", diff.differIn()));
        return Stream.concat(diff.columns().stream().map(DiffText::line), hint)
                .map(TextTable::printable)
                .toList();
    }

    private static String line(ColumnChange column) {
        String rows = Wording.count(column.rows(), "row");
        return "column " + column.name() + ": "
                + switch (column.kind()) {
                    case VALUES -> "differs in " + rows;
                    case RETYPED ->
                        column.before().orElseThrow() + " → " + column.after().orElseThrow() + ", differs in " + rows;
                    case ADDED -> "added as " + column.after().orElseThrow() + ", with a value in " + rows;
                    case REMOVED -> "removed, had a value in " + rows;
                };
    }

    private String line(Sample sample) {
        if (sample.differing().isEmpty()) {
            boolean added = sample.before().isEmpty();
            Map<String, @Nullable Object> row = added ? sample.after() : sample.before();
            return (added ? "+ " : "- ") + named(row, row.keySet());
        }
        return sample.differing().stream()
                .map(column -> column + " "
                        + change(
                                text(sample.before().get(column)),
                                text(sample.after().get(column))))
                .collect(joining(", ", "~ " + named(sample.after(), diff.key()) + ": ", ""));
    }

    /** Long values are shown from just before where they part. */
    private static String change(String before, String after) {
        int from = Math.max(before.length(), after.length()) <= LONGEST_VALUE
                ? 0
                : Math.max(0, StringUtils.indexOfDifference(before, after) - LEAD_IN);
        return shortened(before, from) + " → " + shortened(after, from);
    }

    private static String named(Map<String, @Nullable Object> row, Collection<String> columns) {
        return columns.stream()
                .map(column -> column + "=" + shortened(text(row.get(column)), 0))
                .collect(joining(", "));
    }

    /** Text is quoted, so that a space at its end shows, and {@code 'NULL'} is not NULL. */
    public static String text(@Nullable Object value) {
        return value instanceof String text ? "'" + text + "'" : Cells.text(value);
    }

    private static String shortened(String text, int from) {
        return (from > 0 ? "…" : "") + StringUtils.abbreviate(text.substring(from), "…", LONGEST_VALUE);
    }

    private static void addCount(List<String> parts, long rows, String what) {
        if (rows > 0) {
            parts.add(number(rows) + what);
        }
    }

    static String number(long rows) {
        return String.format(Locale.ROOT, "%,d", rows);
    }
}
