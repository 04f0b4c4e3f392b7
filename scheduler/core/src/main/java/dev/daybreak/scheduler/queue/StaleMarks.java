package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.INSTANCE_ACCESS;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * Keeps track of which successes are stale. Each publish records the partitions that it read and wrote. When a later
 * publish writes a partition that a success has read, that success is marked, then the readers of its own output, and so
 * on. A mark starts nothing: it tells people, and {@code --resume}, what to run again.
 */
final class StaleMarks {
    /**
     * Pairs the writes in {0} with the instances that may have read them. Three kinds of reader are not made stale:
     *
     * <ul>
     *   <li>one of an earlier date, or earlier in the same day's order, which was never meant to see this write;
     *   <li>one that read what a date in between had written over the same partitions;
     *   <li>one that comes before the writer {1} in the writer's own request {2}, which put them in that order.
     * </ul>
     *
     * <p>The subqueries fix the order of the joins, so that no state of the statistics leads to a scan of all history.
     */
    private static final String READERS = """
            with written as ({0})
            select reader.instance_id, written.name, written.partitions as written, reader.partitions as read,
                   reader.bizdate, reader.slot, (select task from task_instance where id = reader.instance_id) as task,
                   (select task from task_instance where id = written.instance_id) as writer_task,
                   written.bizdate = reader.bizdate as same_date, written.slot as writer_slot
            from written, lateral (
                select * from instance_access
                where name = written.name and kind = 'READ' and instance_id <> {1} and bizdate >= written.bizdate
                  and (bizdate > written.bizdate or slot >= written.slot or slot = '00:00')
                  and (bounded_by <> written.bounded_by or low <= written.high and high >= written.low) is not false
                offset 0) reader
            where (select stale_reason is null from task_instance where id = reader.instance_id)
              and not exists (
                    select from instance_access later
                    where (later.name, later.kind, later.partitions) = (written.name, 'OVERWRITE', written.partitions)
                      and later.bizdate > written.bizdate and later.bizdate <= reader.bizdate
                      and later.instance_id <> reader.instance_id)
              and not exists (
                    select from work earlier join work writer on writer.request_id = earlier.request_id
                    where earlier.instance_id = reader.instance_id and writer.instance_id = {1}
                      and writer.request_id = {2} and earlier.ordinal < writer.ordinal)
            """;

    private static final String WRITES_OF_INSTANCES =
            "select * from instance_access where instance_id = any({0}) and kind <> 'READ'";

    /** A write by hand has the date of the last instance that wrote the same partitions. */
    private static final String WRITE_BY_HAND = """
            select {0} as name, {1} as partitions, {2}::text as bounded_by, {3}::text as low, {4}::text as high,
                   coalesce(max(bizdate), '-infinity') as bizdate, time '00:00' as slot, null::bigint as instance_id
            from instance_access where name = {0} and kind = 'OVERWRITE' and partitions = {1}
            """;

    /** Stands for the instance or the request of a write that has none. */
    static final long NOBODY = -1;

    private final QueueChange change;
    private final long writer;
    private final long request;
    private final Optional<Precedence> precedence;
    private final Set<Long> marked = new HashSet<>();

    /** @param precedence empty for a write by hand, which has no place in a day's order */
    private StaleMarks(QueueChange change, long writer, long request, Optional<Precedence> precedence) {
        this.precedence = precedence;
        this.change = change;
        this.writer = writer;
        this.request = request;
    }

    /**
     * @param parents the instances that the published one follows without reading their tables
     * @param builders later instances that added to, or updated, what it had published before
     */
    static void published(
            QueueChange change,
            Writer writer,
            Optional<ChangeSet> changes,
            List<String> parents,
            Set<InstanceKey> builders) {
        List<Access> accesses = new ArrayList<>(changes.map(Access::of).orElse(List.of()));
        accesses.add(Access.toInstance(Access.Kind.OVERWRITE, writer.key().toString()));
        parents.forEach(parent -> accesses.add(Access.toInstance(Access.Kind.READ, parent)));
        record(change.db(), writer, accesses);
        var marks = new StaleMarks(
                change, writer.instanceId(), writer.requestId(), Optional.of(new Precedence(writer.project())));
        String reason = writer.key() + " was published after it ran";
        marks.spread(writesOf(List.of(writer.instanceId())), reason);
        if (!builders.isEmpty()) {
            marks.spread(
                    change.db()
                            .select(TASK_INSTANCE.ID)
                            .from(TASK_INSTANCE)
                            .where(InstanceRows.isOneOf(builders), TASK_INSTANCE.STALE_REASON.isNull())
                            .fetchSet(TASK_INSTANCE.ID),
                    reason);
        }
    }

    /** Returns how many instances become stale. */
    static int writtenByHand(QueueChange change, ChangeSet changes) {
        var marks = new StaleMarks(change, NOBODY, NOBODY, Optional.empty());
        for (Access access : Access.of(changes)) {
            if (access.kind() != Access.Kind.READ) {
                Access.Bounds bounds = access.bounds();
                marks.spread(
                        DSL.sql(
                                WRITE_BY_HAND,
                                DSL.val(access.name()),
                                DSL.val(StoredJson.write(access.partitions())),
                                DSL.val(bounds.column(), String.class),
                                DSL.val(bounds.low(), String.class),
                                DSL.val(bounds.high(), String.class)),
                        access.name() + " was changed by `" + changes.author() + "` after it ran");
            }
        }
        return marks.marked.size();
    }

    static void mark(DSLContext db, Collection<Long> instanceIds, String reason) {
        db.update(TASK_INSTANCE)
                .set(TASK_INSTANCE.STALE_REASON, reason)
                .where(InstanceRows.among(TASK_INSTANCE.ID, instanceIds))
                .execute();
    }

    private void spread(SQL writes, String reason) {
        spread(readers(writes), reason);
    }

    private void spread(Set<Long> first, String reason) {
        Set<Long> all = new HashSet<>();
        for (Set<Long> wave = first; !wave.isEmpty(); wave = readers(writesOf(wave))) {
            mark(change.db(), wave, reason);
            all.addAll(wave);
        }
        if (!all.isEmpty()) {
            Resumption.reopenStale(change, all);
            marked.addAll(all);
        }
    }

    private Set<Long> readers(SQL writes) {
        return change.db().fetch(READERS, writes, DSL.val(writer), DSL.val(request)).stream()
                .filter(row -> filter(row.get("written", String.class)).overlaps(filter(row.get("read", String.class))))
                .filter(row -> !readerComesFirst(row))
                .map(row -> row.get("instance_id", Long.class))
                .collect(toSet());
    }

    private boolean readerComesFirst(org.jooq.Record pair) {
        String task = pair.get("writer_task", String.class);
        InstanceKey reader = InstanceRows.key(pair);
        return task != null
                && pair.get("same_date", Boolean.class)
                && precedence
                        .filter(order -> order.isAfter(
                                new InstanceKey(task, reader.bizdate(), pair.get("writer_slot", LocalTime.class)),
                                reader))
                        .isPresent();
    }

    private static SQL writesOf(Collection<Long> instanceIds) {
        return DSL.sql(WRITES_OF_INSTANCES, DSL.val(instanceIds.toArray(Long[]::new)));
    }

    private static PartitionFilter filter(String stored) {
        return StoredJson.read(stored, PartitionFilter.class);
    }

    private static void record(DSLContext db, Writer writer, List<Access> accesses) {
        db.deleteFrom(INSTANCE_ACCESS)
                .where(INSTANCE_ACCESS.INSTANCE_ID.eq(writer.instanceId()))
                .execute();
        List<Access.Bounds> bounds = accesses.stream().map(Access::bounds).toList();
        db.execute(
                """
                insert into instance_access (instance_id, bizdate, slot, kind, name, partitions, bounded_by, low, high)
                select ?, ?::date, ?::time, * from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[])
                """,
                writer.instanceId(),
                writer.key().bizdate().toString(),
                writer.key().slot().toString(),
                accesses.stream().map(access -> access.kind().name()).toArray(String[]::new),
                accesses.stream().map(Access::name).toArray(String[]::new),
                accesses.stream()
                        .map(access -> StoredJson.write(access.partitions()))
                        .toArray(String[]::new),
                bounds.stream().map(Access.Bounds::column).toArray(String[]::new),
                bounds.stream().map(Access.Bounds::low).toArray(String[]::new),
                bounds.stream().map(Access.Bounds::high).toArray(String[]::new));
    }
}
