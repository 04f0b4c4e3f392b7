package dev.daybreak.sql.flow;

import dev.daybreak.sql.table.TableName;
import java.util.Comparator;

/** One column of a table or view. The special value from {@link #rowsOf} stands for which rows the table has. */
public record TableColumn(TableName table, String column) implements Comparable<TableColumn> {
    private static final String NO_COLUMN = "*";
    private static final Comparator<TableColumn> ORDER =
            Comparator.comparing(TableColumn::table).thenComparing(TableColumn::column);

    /** Stands for which rows a table has. All that reads the table depends on that, even {@code count(*)}. */
    public static TableColumn rowsOf(TableName table) {
        return new TableColumn(table, NO_COLUMN);
    }

    public boolean isRows() {
        return column.equals(NO_COLUMN);
    }

    @Override
    public int compareTo(TableColumn other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return table + "." + column;
    }
}
