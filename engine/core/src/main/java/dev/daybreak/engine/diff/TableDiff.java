package dev.daybreak.engine.diff;

import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How two sets of rows differ. Rows are compared on the columns that both have.
 *
 * @param key the columns by which rows were paired; without any, a row that has changed is removed and added
 * @param changed the pairs that differ in some value
 * @param rounding the rows that count as equal although their floating-point numbers are not exactly so
 * @param columns those that differ, in the table's order
 * @param differIn without a key, where as many rows are added as removed: the columns in which those have other values
 */
public record TableDiff(
        List<String> key,
        long rowsBefore,
        long rowsAfter,
        long added,
        long removed,
        long changed,
        long rounding,
        List<ColumnChange> columns,
        List<String> differIn,
        List<Sample> samples) {

    /**
     * @param rows those in which its value differs, or where it was added or removed, is not NULL
     * @param before its type, unless it was added; {@code after} likewise
     */
    public record ColumnChange(String name, Kind kind, long rows, Optional<DataType> before, Optional<DataType> after) {
        public enum Kind {
            ADDED,
            REMOVED,
            RETYPED,
            VALUES
        }
    }

    /**
     * One differing row, by the names of its columns. The side that lacks it is empty.
     *
     * @param differing for a changed row, the columns that have changed
     */
    public record Sample(
            Map<String, @Nullable Object> before, Map<String, @Nullable Object> after, List<String> differing) {}

    public boolean differs() {
        return added + removed + changed > 0 || !columns.isEmpty();
    }
}
