package dev.daybreak.scheduler.query;

import java.util.Collection;
import org.jooq.DSLContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import com.google.common.collect.Range;
import java.util.Set;
import dev.daybreak.scheduler.state.StoredJson;
import static dev.daybreak.migrations.jooq.Tables.TABLE_WRITE;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.scheduler.instance.TableWrite;

/** Reads what instances have written to tables. */
public record WriteQueries(DSLContext db) {
/** Stands for the request of a caller that has none. */
public static final long NO_REQUEST = -1;

private static final String WRITES = """
            select table_write.*, task, slot, ran_ahead,
                   exists (select from work where instance_id = table_write.instance_id and request_id = ?) as in_request
            from table_write join task_instance on task_instance.id = table_write.instance_id
            where %s
            """;
private static final String TO_TABLE = WRITES.formatted("name = ? and table_write.bizdate >= ?::date and (low <= ?::text and high >= ?::text) is not false");
private static final String OF_INSTANCE = WRITES.formatted("instance_id = ?");

/** Writes with which a later instance builds on the same partitions as the request's own, and that are stale. */
private static final String BUILT_ON = WRITES.formatted("""
            kind <> 'REPLACE' and stale_reason is not null and outcome = 'SUCCEEDED' and name = any(?::text[])""");

private static final String OF_REQUEST = WRITES.formatted("""
            instance_id in (select instance_id from work where request_id = ? and outcome in ('SUCCEEDED', 'KEPT'))
            and kind <> 'APPEND' and name in (
                select name from table_write join task_instance on id = instance_id
                where stale_reason is not null and kind <> 'REPLACE')""");

/**
 * The writes that may touch some partitions, and perhaps others.
 *
 * @param near when empty, any partition
 * @param since the first bizdate that is of interest; when empty, all are
 */
public List<TableWrite> to(TableName table, Collection<Partition> near, Optional<LocalDate> since, long requestId) {
Optional<Range<String>> bounds = bounds(near);
return fetch(TO_TABLE, requestId, table.toString(), since.map(LocalDate::toString).orElse("-infinity"), bounds.map(Range::upperEndpoint).orElse(null), bounds.map(Range::lowerEndpoint).orElse(null));
}

public List<TableWrite> of(long instanceId) {
return fetch(OF_INSTANCE, NO_REQUEST, instanceId);
}

/** What a request has replaced or kept, in the tables on which some stale instance builds. */
public List<TableWrite> beneathStale(long requestId) {
return fetch(OF_REQUEST, requestId, requestId);
}

/** The writes of stale instances that build on earlier rows of these tables. */
public List<TableWrite> staleBuilders(Collection<TableName> tables, long requestId) {
return fetch(BUILT_ON, requestId, tables.stream().map(TableName::toString).toArray(String[]::new));
}

/** The values of the first key that some partitions lie between; empty if they stand for the whole table. */
public static Optional<Range<String>> bounds(Collection<Partition> partitions) {
return partitions.isEmpty() || partitions.contains(Partition.WHOLE_TABLE) ? Optional.empty() : Optional.of(Range.encloseAll(partitions.stream().map(Partition::firstValue).toList()));
}

private List<TableWrite> fetch(String query, @Nullable Object... arguments) {
return db.fetch(query, arguments).map(row -> new TableWrite(
InstanceRows.key(row), TableName.of(row.get(TABLE_WRITE.NAME)), TableWrite.Kind.valueOf(row.get(TABLE_WRITE.KIND)),
partitions(row.get(TABLE_WRITE.PARTITIONS)), partitions(row.get(TABLE_WRITE.ASIDE)), row.get(TABLE_WRITE.HAS_ROWS),
Optional.ofNullable(row.get(TABLE_WRITE.CHANGE_ID)), row.get(TABLE_WRITE.COMMIT_NO),
new TableWrite.Start(row.get(TABLE_WRITE.FIRST_COMMIT), partitions(row.get(TABLE_WRITE.EXISTED)), Optional.ofNullable(row.get(TABLE_WRITE.VERSION_BEFORE))),
Optional.ofNullable(row.get(TABLE_WRITE.VERSION_AFTER)), row.get(TASK_INSTANCE.RAN_AHEAD), row.get("in_request", Boolean.class)));
}

private static Set<Partition> partitions(String stored) {
return new LinkedHashSet<>(StoredJson.read(stored, PartitionFilter.class).partitions());
}
}
