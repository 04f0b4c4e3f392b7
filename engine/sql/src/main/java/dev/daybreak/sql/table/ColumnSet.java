package dev.daybreak.sql.table;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of one table that a result depends on. The number of rows always counts, even where no column does.
 *
 * @param all whether every column counts, also one that is added later, and whether each partition exists
 */
public record ColumnSet(boolean all, List<String> names) {
    public static final ColumnSet ALL = new ColumnSet(true, List.of());
    public static final ColumnSet NONE = of(List.of());

    public ColumnSet {
        names = all ? List.of() : names.stream().distinct().sorted().toList();
    }

    public static ColumnSet of(Collection<String> names) {
        return new ColumnSet(false, List.copyOf(names));
    }

    public ColumnSet plus(ColumnSet other) {
        return new ColumnSet(
                all || other.all,
                Stream.concat(names.stream(), other.names.stream()).toList());
    }

    public boolean contains(String column) {
        return all || names.contains(column);
    }
}
