package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.INSTANCE_ACCESS;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.ValueRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Some partitions that an instance read or wrote when it last published. These records are how {@link StaleMarks} later
 * finds the readers of a partition that has changed.
 *
 * @param name a table's name. For a graph edge that carries no data it is the parent instance's name, which the parent
 *     "writes" and the child "reads".
 * @param columns for a read, the columns that the instance depends on
 */
record Access(Kind kind, String name, PartitionFilter partitions, ColumnSet columns) {

    enum Kind {
        READ,
        OVERWRITE,
        APPEND
    }

    /**
     * The least and greatest value that the partitions have in one column, which lets SQL rule out most pairs of a read
     * and a write. A null end is open.
     */
    record Bounds(
            @Nullable String column,
            @Nullable String low,
            @Nullable String high) {}

    static List<Access> of(ChangeSet changes, Map<String, ColumnSet> columnsRead) {
        Footprint footprint = changes.footprint();
        Set<TableName> appended = changes.appends().keySet();
        List<Access> accesses = new ArrayList<>();
        footprint
                .reads()
                .forEach((table, read) -> accesses.add(new Access(
                        Kind.READ, table.toString(), read, columnsRead.getOrDefault(table.toString(), ColumnSet.ALL))));
        footprint
                .writes()
                .forEach((table, written) -> accesses.add(new Access(
                        appended.contains(table) ? Kind.APPEND : Kind.OVERWRITE,
                        table.toString(),
                        written,
                        ColumnSet.ALL)));
        return accesses;
    }

    static Access toInstance(Kind kind, String instance) {
        return new Access(kind, instance, PartitionFilter.ALL, ColumnSet.ALL);
    }

    /**
     * Stores an instance's accesses, replacing those of its last publish.
     *
     * @return false if nobody has read the tables that it writes, on its date or later. That is the daily case, in
     *     which the caller can skip the search for stale readers.
     */
    static boolean record(DSLContext db, Writer writer, List<Access> accesses) {
        if (!writer.isFirst()) {
            db.deleteFrom(INSTANCE_ACCESS)
                    .where(INSTANCE_ACCESS.INSTANCE_ID.eq(writer.instanceId()))
                    .execute();
        }
        List<Bounds> bounds = accesses.stream().map(Access::bounds).toList();
        var found = db.fetchSingle(
                """
                with own as (
                    insert into instance_access (instance_id, bizdate, slot, kind, name, partitions, columns, bounded_by, low, high)
                    select ?, ?::date, ?::time, *
                    from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[])
                    returning name, kind, bizdate)
                select exists (select from own, lateral (
                                   select from instance_access
                                   where name = own.name and kind = 'READ' and bizdate >= own.bizdate limit 1) reader
                               where own.kind <> 'READ')
                """,
                writer.instanceId(),
                writer.key().bizdate().toString(),
                writer.key().slot().toString(),
                accesses.stream().map(access -> access.kind().name()).toArray(String[]::new),
                accesses.stream().map(Access::name).toArray(String[]::new),
                accesses.stream()
                        .map(access -> StoredJson.write(access.partitions()))
                        .toArray(String[]::new),
                accesses.stream()
                        .map(access -> access.columns().all()
                                ? null
                                : StoredJson.write(access.columns().names()))
                        .toArray(String[]::new),
                bounds.stream().map(Bounds::column).toArray(String[]::new),
                bounds.stream().map(Bounds::low).toArray(String[]::new),
                bounds.stream().map(Bounds::high).toArray(String[]::new));
        return found.get(0, Boolean.class);
    }

    Bounds bounds() {
        String column = partitions.alternatives().stream()
                .flatMap(alternative -> alternative.conditions().stream())
                .map(PartitionFilter.Condition::column)
                .findFirst()
                .orElse(null);
        return new Bounds(
                column,
                end(column, ValueRange::low, Comparator.naturalOrder()),
                end(column, ValueRange::high, Comparator.reverseOrder()));
    }

    private @Nullable String end(
            @Nullable String column, Function<ValueRange, @Nullable String> end, Comparator<String> outermostFirst) {
        List<String> ends = new ArrayList<>();
        for (PartitionFilter.Alternative alternative : partitions.alternatives()) {
            Optional<String> innermost = alternative.conditions().stream()
                    .filter(condition -> condition.column().equals(column)
                            && !condition.range().numeric())
                    .flatMap(condition -> Stream.ofNullable(end.apply(condition.range())))
                    .max(outermostFirst);
            if (innermost.isEmpty()) {
                return null;
            }
            ends.add(innermost.get());
        }
        return ends.stream().min(outermostFirst).orElse(null);
    }
}
