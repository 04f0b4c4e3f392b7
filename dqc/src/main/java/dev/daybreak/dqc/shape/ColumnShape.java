package dev.daybreak.dqc.shape;

import com.google.common.primitives.ImmutableIntArray;
import java.util.Collections;
import java.util.Map;

/**
 * What one column looks like in the rows that were read. Its size is bounded, whatever the number of rows.
 *
 * @param traits how many rows have each {@link Trait}, by its position
 * @param common the most frequent values, with their numbers of rows
 * @param patterns the same for the patterns of text
 * @param ages of dates, in days before the bizdate
 */
public record ColumnShape(
        String name,
        int rows,
        int distinct,
        ImmutableIntArray traits,
        Map<String, Integer> common,
        Map<String, Integer> patterns,
        Spread numbers,
        Spread lengths,
        Spread ages,
        Sketch sketch) {

    public int count(Trait trait) {
        return traits.get(trait.position());
    }

    /** How many rows have this value. If it is too rare to be among the common values, the answer is an upper bound. */
    public int rowsWith(String value) {
        Integer rows = common.get(value);
        if (rows != null) {
            return rows;
        }
        return common.size() == ColumnSample.MOST_COMMON && distinct > common.size()
                ? Collections.min(common.values())
                : 0;
    }

    public boolean isText() {
        return !patterns.isEmpty();
    }

    /** The rows that are not NULL. */
    public int filled() {
        return rows - count(Trait.NULL);
    }
}
