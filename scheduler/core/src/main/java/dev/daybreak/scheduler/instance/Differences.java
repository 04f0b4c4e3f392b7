package dev.daybreak.scheduler.instance;

import com.google.common.collect.Maps;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where a rerun's rows differ from the rows that they replace. A reader becomes stale only if the columns and
 * partitions that it uses have changed, so there is a finding for each set of columns that some reader uses. Whatever
 * was not compared counts as changed.
 *
 * @param compared false for a first publish, and for a task whose effects cannot be seen
 * @param tables the findings, by the name of the table or view
 */
public record Differences(boolean compared, Map<String, List<Finding>> tables) {
    public static final Differences UNKNOWN = new Differences(false, Map.of());

    /** The result for a rerun that writes nothing. */
    public static final Differences NONE = new Differences(true, Map.of());

    /** @param differing the partitions in which a reader of these columns finds other rows */
    public record Finding(ColumnSet columns, PartitionFilter differing) {}

    public Differences {
        tables = Map.copyOf(tables);
    }

    public PartitionFilter in(String table, ColumnSet columns) {
        return tables.getOrDefault(table, List.of()).stream()
                .filter(found -> found.columns().equals(columns)
                        || (found.columns().all() && found.differing().equals(PartitionFilter.NONE)))
                .map(Finding::differing)
                .findFirst()
                .orElse(PartitionFilter.ALL);
    }

    public boolean isUnchanged(TableName table) {
        return in(table.toString(), ColumnSet.ALL).equals(PartitionFilter.NONE);
    }

    /**
     * Adds the finding that nothing has changed under a name.
     *
     * @param name that of a view, or of an instance that others follow
     */
    public Differences withUnchanged(String name) {
        Map<String, List<Finding>> more = new HashMap<>(tables);
        more.put(name, List.of(new Finding(ColumnSet.ALL, PartitionFilter.NONE)));
        return new Differences(compared, more);
    }

    /** Forgets the tables that somebody else has written since they were compared. */
    public Differences without(Set<TableName> overtaken) {
        return new Differences(compared, Maps.filterKeys(tables, name -> !overtaken.contains(TableName.of(name))));
    }
}
