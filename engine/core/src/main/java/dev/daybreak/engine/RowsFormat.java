package dev.daybreak.engine;

import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query's rows into a file. It is sent to the process that computes them, so that no value of a reader's query,
 * however large, is ever in Daybreak's own memory.
 */
public interface RowsFormat extends Serializable {
    /** Such as {@code csv}. */
    String label();

    /** How many rows it needs at most. The query may be ended after that many. */
    long rowsWanted();

    /**
     * Throws a {@code DaybreakException} if the rows do not fit the format.
     *
     * @param rows their values are those of {@link Rows}
     */
    Written write(List<Heading> columns, Iterator<List<@Nullable Object>> rows, OutputStream out) throws IOException;

    record Heading(String name, DataType type) implements Serializable {
        public static List<Heading> of(List<Column> columns) {
            return columns.stream()
                    .map(column -> new Heading(column.name(), column.type()))
                    .toList();
        }
    }

    /** @param truncated whether there were more rows */
    record Written(long rows, boolean truncated) implements Serializable {}
}
