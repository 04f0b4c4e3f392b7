package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.query.InstanceRows;
import java.util.Collection;
import java.util.List;

/**
 * Keeps the choices of a {@code --resume} up to date while it runs. Such a request <em>keeps</em> the instances whose
 * success still stands, and runs the rest. But each publish can make a kept instance stale or a stale one fresh, and
 * another request may run an instance first, so the choice is revised at each of those events.
 */
final class Resumption {
    private static final String SUCCEEDED_ELSEWHERE = """
            update work set outcome = 'KEPT' from request, task_instance
            where work.instance_id = ? and work.outcome is null
              and request.id = work.request_id and request.options @> '{"flags": ["RESUME"]}'
              and task_instance.id = work.instance_id and task_instance.stale_reason is null
            returning work.request_id
            """;

    private static final String STALE = """
            update work set outcome = null, only_if_stale = true from request
            where work.instance_id = any(array(select unnest(?::bigint[]))) and work.outcome = 'KEPT'
              and request.id = work.request_id and request.id <> 0 and request.state in ('ACTIVE', 'HELD_UP')
            returning work.instance_id, work.request_id
            """;

    private static final String FRESH_AGAIN = """
            update work set outcome = 'KEPT'
            where instance_id = any(array(select unnest(?::bigint[]))) and only_if_stale
              and outcome is null and not running and failures + losses = 0
            returning instance_id, request_id
            """;

    // A parent whose output a later date has replaced, and whose own version of it is no longer kept.
    private static final String HAND_OVERS = """
            update work parent set outcome = null
            where parent.request_id = ? and parent.outcome = 'KEPT' and exists (
                select from table_write written
                where written.instance_id = parent.instance_id and written.kind = 'REPLACE'
                  and exists (
                    select from work_edge edge
                    join work child on child.id = edge.work_id and child.request_id = parent.request_id
                    where edge.instance_id = parent.instance_id and edge.needs_success and child.outcome is null
                      and child.instance_id in (select id from task_instance where bizdate = written.bizdate))
                  and exists (
                    select from table_write rival
                    where (rival.name, rival.kind, rival.partitions) = (written.name, written.kind, written.partitions)
                      and rival.bizdate > written.bizdate)
                  and not exists (select from warehouse_log where previous = written.version_after and restorable))
            returning parent.instance_id
            """;

    private Resumption() {}

    /** Keeps an instance that another request has just run, since once is enough. */
    static void keepSucceeded(QueueChange change, long instanceId) {
        change.db()
                .fetch(SUCCEEDED_ELSEWHERE, instanceId)
                .getValues(0, Long.class)
                .forEach(request -> reopenHandOvers(change, request));
    }

    /** Reopens the kept work of instances that have just become stale. */
    static void reopenStale(QueueChange change, Collection<Long> instanceIds) {
        var reopened = change.db().fetch(STALE, (Object) instanceIds.toArray(Long[]::new));
        change.touch(reopened.getValues(0, Long.class));
        reopened.intoSet(1, Long.class).forEach(request -> reopenHandOvers(change, request));
    }

    /** Keeps the instances that were to run because they were stale, and are so no longer. */
    static void keepFresh(QueueChange change, Collection<Long> instanceIds) {
        var kept = change.db().fetch(FRESH_AGAIN, (Object) instanceIds.toArray(Long[]::new));
        change.touch(kept.getValues(0, Long.class));
        kept.intoSet(1, Long.class).forEach(request -> reopenHandOvers(change, request));
    }

    /** Notes the instances that a request would have kept if they were not stale. */
    static void noteOnlyStale(QueueChange change, long requestId, Collection<InstanceKey> instances) {
        change.db()
                .update(WORK)
                .set(WORK.ONLY_IF_STALE, true)
                .from(TASK_INSTANCE)
                .where(
                        WORK.REQUEST_ID.eq(requestId),
                        WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID),
                        InstanceRows.isOneOf(instances))
                .execute();
    }

    /**
     * Makes kept parents run after all where a child needs their rows and can no longer get them. That happens with an
     * undated table that a later date has overwritten, once the parent's own version of it is past its retention.
     */
    static void reopenHandOvers(QueueChange change, long requestId) {
        List<Long> reopened;
        do {
            reopened = change.db().fetch(HAND_OVERS, requestId).getValues(0, Long.class);
            change.touch(reopened);
        } while (!reopened.isEmpty());
    }
}
