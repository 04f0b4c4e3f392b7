package dev.daybreak.dqc.shape;

import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a column's cells relate to others in the same row: how often they equal those of the nearest similar column on
 * each side, and how often they are the row's only NULL. This catches a select list that has slipped by one place,
 * which gives a column its neighbour's values. Those may look much like its own.
 *
 * @param names for each of the traits that compare two columns, the other column
 * @param counts for each of those traits and for {@link Trait#NULL_ALONE}, the number of rows that have it
 */
public record Neighbours(Map<Trait, String> names, Map<Trait, Integer> counts) {
    /**
     * A column with this share of NULLs is ignored when a row's NULLs are counted, or no other NULL would ever be
     * alone.
     */
    private static final double MOSTLY_NULL = 0.9;

    /** @param keys the cells of each column */
    static List<Neighbours> ofEach(List<Column> columns, List<List<@Nullable Object>> keys, int rows) {
        int[] nullsInRow = new int[rows];
        for (List<@Nullable Object> cells : keys) {
            if (Collections.frequency(cells, null) < MOSTLY_NULL * rows) {
                Arrays.setAll(nullsInRow, row -> nullsInRow[row] + (cells.get(row) == null ? 1 : 0));
            }
        }
        return IntStream.range(0, columns.size())
                .mapToObj(own -> of(columns, keys, own, nullsInRow))
                .toList();
    }

    private static Neighbours of(List<Column> columns, List<List<@Nullable Object>> keys, int own, int[] nullsInRow) {
        List<@Nullable Object> cells = keys.get(own);
        Map<Trait, String> names = new EnumMap<>(Trait.class);
        Map<Trait, Integer> counts = new EnumMap<>(Trait.class);
        counts.put(Trait.NULL_ALONE, count(cells.size(), row -> cells.get(row) == null && nullsInRow[row] <= 1));
        for (Trait same : List.of(Trait.SAME_AS_LEFT, Trait.SAME_AS_RIGHT)) {
            nearestAlike(columns, own, same == Trait.SAME_AS_LEFT ? -1 : 1).ifPresent(other -> {
                List<@Nullable Object> others = keys.get(other);
                names.put(same, columns.get(other).name());
                counts.put(
                        same,
                        count(
                                cells.size(),
                                row -> cells.get(row) != null && Objects.equals(cells.get(row), others.get(row))));
            });
        }
        return new Neighbours(names, counts);
    }

    private static OptionalInt nearestAlike(List<Column> columns, int own, int step) {
        DataType type = columns.get(own).type();
        return IntStream.iterate(own + step, other -> other >= 0 && other < columns.size(), other -> other + step)
                .filter(other -> columns.get(other).type().isNumeric() == type.isNumeric()
                        && columns.get(other).type().isTemporal() == type.isTemporal())
                .findFirst();
    }

    private static int count(int rows, IntPredicate condition) {
        int found = 0;
        for (int row = 0; row < rows; row++) {
            found += condition.test(row) ? 1 : 0;
        }
        return found;
    }
}
