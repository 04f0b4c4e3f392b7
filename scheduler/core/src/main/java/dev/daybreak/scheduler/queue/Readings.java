package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.instance.Differences;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.ReadQueries;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * Finds the instances that have read partitions which others wrote, from the stored {@link Access} records.
 * {@link StaleMarks} asks it whom a publish makes stale.
 *
 * @param publisher the id of the instance that is publishing, or {@link #NOBODY}
 * @param request the id of that instance's request, or {@link #NOBODY}
 * @param precedence the order of tasks within a day; empty for a write by hand, which has no place in it
 */
record Readings(DSLContext db, long publisher, long request, Optional<Precedence> precedence) {
    /** Stands for the instance or the request of a write that has none. */
    static final long NOBODY = -1;

    /**
     * Pairs the writes in {0} with the instances that may have read them and meet the condition {3}.
     * Three kinds of reader are not made stale:
     *
     * <ul>
     *   <li>one of an earlier date, or earlier in the same day's order, which was never meant to see this write;
     *   <li>one that read what a date in between had written over the same partitions;
     *   <li>one that comes before the writer {1} in the writer's own request {2}, which put them in that order.
     * </ul>
     *
     * <p>The subqueries fix the order of the joins, so that no state of the statistics leads to a scan of all history.
     */
    private static final String PAIRS = """
            with written as ({0})
            select reader.instance_id, written.name, written.partitions as written, reader.partitions as read,
                   reader.columns, written.instance_id as writer_id,
                   reader.bizdate, reader.slot, (select task from task_instance where id = reader.instance_id) as task,
                   (select task from task_instance where id = written.instance_id) as writer_task,
                   written.bizdate = reader.bizdate as same_date, written.slot as writer_slot
            from written, lateral (
                select * from instance_access
                where name = written.name and kind = 'READ' and instance_id <> {1} and bizdate >= written.bizdate
                  and (bizdate > written.bizdate or slot >= written.slot or slot = '00:00')
                  and (bounded_by <> written.bounded_by or low <= written.high and high >= written.low) is not false
                offset 0) reader
            where (select {3} from task_instance where id = reader.instance_id)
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

    /** A claim clears an instance's mark, but its output is no fresher until the attempt has published. */
    private static final String STALE_WRITES_TO_INPUTS = """
            select * from instance_access written
            where name in (select name from instance_access where instance_id = any({0}) and kind = 'READ')
              and kind <> 'READ' and bizdate <= (select max(bizdate) from task_instance where id = any({0}))
              and (select stale_reason is not null or id <> {1}
                          and exists (select from attempt where id = running_attempt and stale_before is not null)
                   from task_instance where id = written.instance_id)
            """;

    /** A write by hand has the date of the last instance that wrote the same partitions. */
    private static final String WRITE_BY_HAND = """
            select {0} as name, {1} as partitions, {2}::text as bounded_by, {3}::text as low, {4}::text as high,
                   coalesce(max(bizdate), '-infinity') as bizdate, time '00:00' as slot, null::bigint as instance_id
            from instance_access where name = {0} and kind = 'OVERWRITE' and partitions = {1}
            """;

    /** One instance's read of partitions that a write covers. */
    record Reading(long reader, long writer, String name, PartitionFilter read, ColumnSet columns) {
        boolean notices(Differences differences) {
            return differences.in(name, columns).overlaps(read);
        }
    }

    List<Reading> ofWritesBy(Collection<Long> instanceIds, Condition readers) {
        return find(
                DSL.sql(WRITES_OF_INSTANCES, DSL.val(instanceIds.toArray(Long[]::new))), publisher, request, readers);
    }

    List<Reading> ofWriteByHand(Access write, Condition readers) {
        Access.Bounds bounds = write.bounds();
        SQL written = DSL.sql(
                WRITE_BY_HAND,
                DSL.val(write.name()),
                DSL.val(StoredJson.write(write.partitions())),
                DSL.val(bounds.column(), String.class),
                DSL.val(bounds.low(), String.class),
                DSL.val(bounds.high(), String.class));
        return find(written, NOBODY, NOBODY, readers);
    }

    /** What some instances have read of the output of other instances that are stale. */
    List<Reading> ofStaleOutputBy(Collection<Long> readerIds) {
        SQL written = DSL.sql(STALE_WRITES_TO_INPUTS, DSL.val(readerIds.toArray(Long[]::new)), DSL.val(publisher));
        return find(written, NOBODY, NOBODY, InstanceRows.among(TASK_INSTANCE.ID, readerIds)).stream()
                .filter(reading -> reading.reader() != reading.writer())
                .toList();
    }

    private List<Reading> find(SQL writes, long writer, long writersRequest, Condition readers) {
        return db.fetch(PAIRS, writes, DSL.val(writer), DSL.val(writersRequest), readers).stream()
                .filter(row -> filter(row.get("written", String.class)).overlaps(filter(row.get("read", String.class))))
                .filter(row -> !readerComesFirst(row))
                .map(row -> new Reading(
                        row.get("instance_id", Long.class),
                        requireNonNullElse(row.get("writer_id", Long.class), NOBODY),
                        row.get("name", String.class),
                        filter(row.get("read", String.class)),
                        ReadQueries.columns(row.get("columns", String.class))))
                .toList();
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

    private static PartitionFilter filter(String stored) {
        return StoredJson.read(stored, PartitionFilter.class);
    }
}
