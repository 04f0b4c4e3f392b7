package dev.daybreak.app.web.table.diff;

import dev.daybreak.app.cli.change.DiffText;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.diff.TableDiff.Sample;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A diff's samples as one table. A changed row takes two lines, and only its changed cells are marked. */
public record SampleRows(List<String> columns, List<Line> lines) {
    private static final int LONGEST_CELL = 1_000;

    /** @param side {@code before} or {@code after} */
    public record Line(String label, String side, List<Cell> cells) {}

    public record Cell(String text, boolean differs) {}

    /** The key comes first and then what differs, so that a wide table shows its change without scrolling. */
    public static SampleRows of(TableDiff diff) {
        Set<String> columns = new LinkedHashSet<>(diff.key());
        diff.samples().forEach(sample -> columns.addAll(sample.differing()));
        columns.addAll(diff.differIn());
        for (Sample sample : diff.samples()) {
            columns.addAll(sample.after().keySet());
            columns.addAll(sample.before().keySet());
        }
        List<Line> lines = new ArrayList<>();
        for (Sample sample : diff.samples()) {
            boolean changed = !sample.differing().isEmpty();
            List<String> marked = changed ? sample.differing() : diff.differIn();
            if (!sample.before().isEmpty()) {
                lines.add(new Line(changed ? "Was" : "Removed", "before", cells(sample.before(), columns, marked)));
            }
            if (!sample.after().isEmpty()) {
                lines.add(new Line(changed ? "Becomes" : "Added", "after", cells(sample.after(), columns, marked)));
            }
        }
        return new SampleRows(List.copyOf(columns), lines);
    }

    private static List<Cell> cells(Map<String, @Nullable Object> row, Set<String> columns, List<String> marked) {
        return columns.stream()
                .map(column -> new Cell(
                        row.containsKey(column)
                                ? StringUtils.abbreviate(DiffText.text(row.get(column)), "…", LONGEST_CELL)
                                : "",
                        marked.contains(column)))
                .toList();
    }
}
