package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.TABLE_WRITE;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import com.google.common.collect.Range;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Reads what instances have written to tables. */
public record WriteQueries(DSLContext db, Supposed supposed) {
    /** Stands for the request of a caller that has none. */
    public static final long NO_REQUEST = -1;

    private static final String WRITES = """
            select table_write.*, task, slot, ran_ahead, stale_reason is not null and not excused as stale,
                   exists (select from work where instance_id = table_write.instance_id and request_id = ?) as in_request
            from table_write join task_instance on task_instance.id = table_write.instance_id
            where %s
            """;
    private static final String TO_TABLE = WRITES.formatted(
            "name = ? and table_write.bizdate >= ?::date and (low <= ?::text and high >= ?::text) is not false");
    private static final String LAST_OF_TASK =
            WRITES.formatted("name = ? and task = ? order by table_write.bizdate desc limit 1");
    // As a join it would read and sort each task's whole history. This form goes back from the latest instance and
    // stops.
    private static final String LAST_WRITERS = """
            select latest.* from unnest(?::text[], ?::text[]) asked(table_name, writer), lateral (
                select task, bizdate, slot from task_instance
                where task = writer and (select true from table_write where name = table_name order by bizdate limit 1)
                      and (select true from table_write where instance_id = task_instance.id and name = table_name limit 1)
                order by bizdate desc, slot desc limit 1) latest
            """;
    private static final String FIRST_SINCE = WRITES.formatted("name = ? and first_commit > ?");

    private static final String OF_INSTANCE = WRITES.formatted("instance_id = ?");

    private static final String OF_INSTANCES = WRITES.formatted(
            "(task, task_instance.bizdate, slot) in (select * from unnest(?::text[], ?::date[], ?::time[]))");

    private static final String STALE_BUILDERS =
            WRITES.formatted("name = ? and kind <> 'REPLACE' and stale_reason is not null");
    private static final String SET_ASIDE = WRITES.formatted("""
            instance_id in (select instance_id from work where request_id = ? and outcome in ('SUCCEEDED', 'KEPT'))
            and aside <> ?""");

    private static final String SET_ASIDE_BY = WRITES.formatted("""
            aside <> ? and (task, table_write.bizdate, slot) in (select * from unnest(?::text[], ?::date[], ?::time[]))""");

    /**
     * The writes that may touch some partitions, and perhaps others.
     *
     * @param near when empty, any partition
     * @param since the first bizdate that is of interest; when empty, all are
     */
    public List<TableWrite> to(TableName table, Collection<Partition> near, Optional<LocalDate> since, long requestId) {
        Optional<Range<String>> bounds = bounds(near);
        List<TableWrite> stored = fetch(
                TO_TABLE,
                requestId,
                table.toString(),
                since.map(LocalDate::toString).orElse("-infinity"),
                bounds.map(Range::upperEndpoint).orElse(null),
                bounds.map(Range::lowerEndpoint).orElse(null));
        return supposed.writes(
                stored,
                write -> write.table().equals(table)
                        && since.filter(write.instance().bizdate()::isBefore).isEmpty());
    }

    /** No writes if all are by instances before this one, since the present version is then the one that it follows. */
    public TableWrites ifContested(
            TableName table, Collection<Partition> near, InstanceKey self, Precedence precedence, long requestId) {
        boolean contested = to(table, near, Optional.of(self.bizdate()), requestId).stream()
                .anyMatch(write -> write.instance().equals(self) || precedence.isAfter(write.instance(), self));
        return new TableWrites(contested ? to(table, near, Optional.empty(), requestId) : List.of(), self, precedence);
    }

    public List<TableWrite> of(long instanceId) {
        return fetch(OF_INSTANCE, NO_REQUEST, instanceId);
    }

    public List<TableWrite> of(Collection<InstanceKey> keys) {
        return fetch(OF_INSTANCES, NO_REQUEST, tasks(keys), bizdates(keys), slots(keys));
    }

    /** The writes of the instances that first published after a commit. */
    public List<TableWrite> firstPublishedSince(TableName table, long commit) {
        return fetch(FIRST_SINCE, NO_REQUEST, table.toString(), commit);
    }

    /** The write of the task's latest instance that has written the table. */
    public Optional<TableWrite> lastOf(String task, TableName table) {
        return supposed
                .writes(
                        fetch(LAST_OF_TASK, NO_REQUEST, table.toString(), task),
                        write -> write.table().equals(table)
                                && write.instance().task().equals(task))
                .stream()
                .max(Comparator.comparing(TableWrite::instance));
    }

    /** For each pair of a table and a task, the task's latest instance that has written the table, if there is one. */
    public List<InstanceKey> lastWriters(List<Map.Entry<TableName, String>> pairs) {
        return db.fetch(
                        LAST_WRITERS,
                        pairs.stream().map(pair -> pair.getKey().toString()).toArray(String[]::new),
                        pairs.stream().map(Map.Entry::getValue).toArray(String[]::new))
                .map(InstanceRows::key);
    }

    /** The writes of a request's instances, run or kept, that a later instance kept from being published. */
    public List<TableWrite> setAsideIn(long requestId) {
        return fetch(SET_ASIDE, requestId, requestId, StoredJson.write(PartitionFilter.NONE));
    }

    /** The same for some instances, which no request has queued. */
    public List<TableWrite> setAsideBy(Collection<InstanceKey> keys) {
        return fetch(
                SET_ASIDE_BY,
                NO_REQUEST,
                StoredJson.write(PartitionFilter.NONE),
                tasks(keys),
                bizdates(keys),
                slots(keys));
    }

    /** The writes of stale instances that build on earlier rows of a table. */
    public List<TableWrite> staleBuilders(TableName table, long requestId) {
        return fetch(STALE_BUILDERS, requestId, table.toString());
    }

    /** The values of the first key that some partitions lie between; empty if they stand for the whole table. */
    public static Optional<Range<String>> bounds(Collection<Partition> partitions) {
        return partitions.isEmpty() || partitions.contains(Partition.WHOLE_TABLE)
                ? Optional.empty()
                : Optional.of(Range.encloseAll(
                        partitions.stream().map(Partition::firstValue).toList()));
    }

    private List<TableWrite> fetch(String query, @Nullable Object... arguments) {
        return db.fetch(query, arguments)
                .map(row -> new TableWrite(
                        InstanceRows.key(row),
                        TableName.of(row.get(TABLE_WRITE.NAME)),
                        TableWrite.Kind.valueOf(row.get(TABLE_WRITE.KIND)),
                        partitions(row.get(TABLE_WRITE.PARTITIONS)),
                        partitions(row.get(TABLE_WRITE.ASIDE)),
                        partitions(row.get(TABLE_WRITE.DROPPED)),
                        row.get(TABLE_WRITE.HAS_ROWS),
                        Optional.ofNullable(row.get(TABLE_WRITE.CHANGE_ID)),
                        row.get(TABLE_WRITE.COMMIT_NO),
                        new TableWrite.Start(
                                row.get(TABLE_WRITE.FIRST_COMMIT),
                                partitions(row.get(TABLE_WRITE.EXISTED)),
                                Optional.ofNullable(row.get(TABLE_WRITE.VERSION_BEFORE))),
                        Optional.ofNullable(row.get(TABLE_WRITE.VERSION_AFTER)),
                        row.get(TASK_INSTANCE.RAN_AHEAD),
                        row.get("stale", Boolean.class),
                        row.get("in_request", Boolean.class)));
    }

    private static String[] tasks(Collection<InstanceKey> keys) {
        return keys.stream().map(InstanceKey::task).toArray(String[]::new);
    }

    private static String[] bizdates(Collection<InstanceKey> keys) {
        return keys.stream().map(key -> key.bizdate().toString()).toArray(String[]::new);
    }

    private static String[] slots(Collection<InstanceKey> keys) {
        return keys.stream().map(key -> key.slot().toString()).toArray(String[]::new);
    }

    private static Set<Partition> partitions(String stored) {
        return new LinkedHashSet<>(
                StoredJson.read(stored, PartitionFilter.class).partitions());
    }
}
