package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.INSTANCE_ACCESS;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Looks up which partitions and columns the published instances used as input. The columns decide what must be compared
 * when a table is written again, since only a change to those makes a reader stale.
 */
public record ReadQueries(DSLContext db) {
    // A reader that is stale already, by a change of its own input, cannot be spared.
    private static final String COLUMNS = """
            select distinct columns from instance_access access
            where name = ? and kind = 'READ' and bizdate >= ?::date
              and (select (stale_reason is null or stale_through is not null)
                          and (task, bizdate, slot) is distinct from (?::text, ?::date, ?::time)
                   from task_instance where id = access.instance_id)
            """;

    /** Reads the stored form, in which null stands for all. */
    public static ColumnSet columns(@Nullable String stored) {
        return stored == null ? ColumnSet.ALL : ColumnSet.of(List.of(StoredJson.read(stored, String[].class)));
    }

    /**
     * The sets of columns that are used by those whom a write could make stale.
     *
     * @param name a table's, or an instance's that others follow without reading its tables
     * @param writer empty for a write by hand
     */
    public List<ColumnSet> columnsUsed(String name, Optional<InstanceKey> writer) {
        String since = writer.map(key -> key.bizdate().toString()).orElse("-infinity");
        return db.fetch(
                        COLUMNS,
                        name,
                        since,
                        writer.map(InstanceKey::task).orElse(""),
                        since,
                        writer.map(InstanceKey::slot)
                                .orElse(InstanceKey.WHOLE_DAY)
                                .toString())
                .map(row -> columns(row.get(0, String.class)));
    }

    /** The partitions of each table that an instance's last publish read. */
    public Map<String, PartitionFilter> of(InstanceKey key) {
        return db.select(INSTANCE_ACCESS.NAME, INSTANCE_ACCESS.PARTITIONS)
                .from(INSTANCE_ACCESS)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(INSTANCE_ACCESS.INSTANCE_ID))
                .where(InstanceRows.is(key), INSTANCE_ACCESS.KIND.eq("READ"))
                .fetchMap(row -> row.value1(), row -> StoredJson.read(row.value2(), PartitionFilter.class));
    }
}
