package dev.daybreak.engine.transfer.excel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which merged cells cover the current row while a sheet is read from the top down. A workbook stores a merged
 * cell's value only in its top left cell, so that value is kept here for the rows below.
 */
public final class Merges {
    /** The corners of a merged cell. */
    public record Range(Address first, Address last) {
        static Range parse(String name) {
            int colon = name.indexOf(':');
            return new Range(
                    Address.parse(colon < 0 ? name : name.substring(0, colon)),
                    Address.parse(name.substring(colon + 1)));
        }

        @Override
        public String toString() {
            return first + ":" + last;
        }
    }

    /** A merged cell with a value. */
    public record Merged(Range range, Cell value) {}

    private final Deque<Range> below;
    private final Map<Integer, Merged> open = new HashMap<>();

    Merges(List<Range> ranges) {
        below = new ArrayDeque<>(ranges.stream()
                .sorted(Comparator.comparingInt(range -> range.first().row()))
                .toList());
    }

    /**
     * Moves down to a row, and returns it without the values that merged cells hide, which some programs keep. No row
     * that has a value may be passed over.
     */
    public Row enter(Row row) {
        if (below.isEmpty() && open.isEmpty()) {
            return row;
        }
        open.values().removeIf(merged -> merged.range().last().row() < row.number());
        while (!below.isEmpty() && below.getFirst().first().row() <= row.number()) {
            Range range = below.removeFirst();
            Cell value =
                    range.first().row() == row.number() ? row.cell(range.first().column()) : null;
            if (value != null && !value.isBlank()) {
                open.put(range.first().column(), new Merged(range, value));
            }
        }
        List<@Nullable Cell> shown = new ArrayList<>(row.cells());
        for (Merged merged : open.values()) {
            Address first = merged.range().first();
            int end = Math.min(shown.size(), merged.range().last().column() + 1);
            for (int column = first.column() + (first.row() == row.number() ? 1 : 0); column < end; column++) {
                shown.set(column, null);
            }
        }
        return new Row(row.number(), shown, row.sums());
    }

    /** The number of columns up to the last that shows something in the present row, be it merged from above. */
    public int width(Row row) {
        return Math.max(
                row.width(),
                open.keySet().stream().mapToInt(column -> column + 1).max().orElse(0));
    }

    /** Whether a merged cell that covers the present row is wider than one column. */
    public boolean spanColumns() {
        return open.values().stream()
                .map(Merged::range)
                .anyMatch(range -> range.last().column() > range.first().column());
    }

    /** The merged cell that begins in this column, in the present row or above it, and covers that row. */
    public @Nullable Merged at(int column) {
        return open.isEmpty() ? null : open.get(column);
    }
}
