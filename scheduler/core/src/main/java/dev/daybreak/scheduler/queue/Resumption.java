package dev.daybreak.scheduler.queue;

import java.util.Collection;
import java.util.List;

/** Revises, while a {@code --resume} goes on, which instances it keeps and which it runs. */
final class Resumption {
    private static final String SUCCEEDED_ELSEWHERE = """
            update work set outcome = 'KEPT' from request, task_instance
            where work.instance_id = ? and work.outcome is null
              and request.id = work.request_id and request.options @> '{"flags": ["RESUME"]}'
              and task_instance.id = work.instance_id and task_instance.stale_reason is null
            returning work.request_id
            """;

    private static final String STALE = """
            update work set outcome = null from request
            where work.instance_id = any(array(select unnest(?::bigint[]))) and work.outcome = 'KEPT'
              and request.id = work.request_id and request.id <> 0 and request.state in ('ACTIVE', 'HELD_UP')
            returning work.instance_id, work.request_id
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

    /** Reopens kept parents that hand data over in an undated table, where their children could not get their date's version. */
    static void reopenHandOvers(QueueChange change, long requestId) {
        List<Long> reopened;
        do {
            reopened = change.db().fetch(HAND_OVERS, requestId).getValues(0, Long.class);
            change.touch(reopened);
        } while (!reopened.isEmpty());
    }
}
