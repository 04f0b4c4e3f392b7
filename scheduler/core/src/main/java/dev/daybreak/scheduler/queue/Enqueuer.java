package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.query.InstanceRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Stores a plan: its instances, their work and the edges between them, in a few statements whatever its size. */
final class Enqueuer {
    /** From this size on, the query planner must hear of the new rows before it is asked about them. */
    private static final int LARGE = 200;

    private static final String INSTANCES = """
            insert into task_instance (task, bizdate, slot, scheduled_at, outcome, reason)
            select task, bizdate, slot, scheduled_at, case when off then 'SKIPPED' end,
                   case when off then 'not one of its days' else '' end
            from unnest(?::text[], ?::date[], ?::time[], ?::timestamptz[], ?::boolean[])
                 as given(task, bizdate, slot, scheduled_at, off)
            on conflict (task, bizdate, slot) do update
            set scheduled_at = excluded.scheduled_at, outcome = excluded.outcome, reason = excluded.reason
            where task_instance.attempts = 0 and not task_instance.served
              and coalesce(task_instance.outcome, 'SKIPPED') = 'SKIPPED'
            """;

    // Work that the request has queued before keeps what it has been through.
    private static final String WORK_ROWS = """
            insert into work (request_id, instance_id, ordinal, priority, owners, outcome, not_before, note, awaits_input)
            select ?, instance_id, ordinal + ?, priority, string_to_array(owners, chr(10)), outcome, not_before, note, awaits
            from unnest(?::bigint[], ?::integer[], ?::text[], ?::text[], ?::timestamptz[], ?::text[], ?::boolean[])
                 with ordinality as given(instance_id, priority, owners, outcome, not_before, note, awaits, ordinal)
            on conflict (instance_id, request_id) do update
            set ordinal = excluded.ordinal, priority = excluded.priority, owners = excluded.owners,
                outcome = case when not work.running then excluded.outcome end,
                awaits_input = excluded.awaits_input, missing = null, only_if_stale = false,
                not_before = case when work.failures = 0 then excluded.not_before else work.not_before end,
                note = case when work.failures = 0 then excluded.note else work.note end
            returning instance_id, id
            """;

    private final QueueChange change;
    private final DSLContext db;
    private final long requestId;
    private final List<NewWork> plan;

    private Enqueuer(QueueChange change, long requestId, List<NewWork> plan) {
        this.change = change;
        this.db = change.db();
        this.requestId = requestId;
        this.plan = plan;
    }

    /** @param plan in the request's total order; it goes after whatever the request has queued before */
    static void enqueue(QueueChange change, long requestId, List<NewWork> plan) {
        new Enqueuer(change, requestId, plan).enqueue();
    }

    private void enqueue() {
        Map<InstanceKey, Long> instances = insertInstances();
        Map<Long, Long> workOfInstance = insertWork(instances);
        insertEdges(instances, workOfInstance);
        if (plan.size() >= LARGE) {
            db.execute("analyze (skip_locked) work, work_edge, task_instance (id, task, bizdate)");
        }
        change.touch(new Settlement(db).reviewRequest(requestId));
    }

    /** Returns the ids of the planned instances, and of those that they need and that exist. */
    private Map<InstanceKey, Long> insertInstances() {
        db.execute(
                INSTANCES,
                column(work -> work.key().task()),
                column(work -> work.key().bizdate()),
                column(work -> work.key().slot()),
                column(NewWork::scheduledAt),
                column(NewWork::isOffDay));
        Set<InstanceKey> keys = new HashSet<>();
        for (NewWork work : plan) {
            keys.add(work.key());
            keys.addAll(work.planned().needs());
            keys.addAll(work.planned().previous());
        }
        return db.select(TASK_INSTANCE.ID, TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .from(TASK_INSTANCE)
                .where(InstanceRows.isOneOf(keys))
                .fetchMap(InstanceRows::key, row -> row.value1());
    }

    private Map<Long, Long> insertWork(Map<InstanceKey, Long> instances) {
        return db.fetch(
                        WORK_ROWS,
                        requestId,
                        requestId == QueuedWork.SCHEDULE ? 0 : db.fetchCount(WORK, WORK.REQUEST_ID.eq(requestId)),
                        column(work -> instances.get(work.key())),
                        column(NewWork::priority),
                        column(work -> String.join("\n", work.owners())),
                        column(NewWork::outcome),
                        column(NewWork::notBefore),
                        column(NewWork::note),
                        column(NewWork::awaitsInput))
                .intoMap(row -> row.get(0, Long.class), row -> row.get(1, Long.class));
    }

    private void insertEdges(Map<InstanceKey, Long> instances, Map<Long, Long> workOfInstance) {
        List<Long> waiters = new ArrayList<>();
        List<Long> awaited = new ArrayList<>();
        List<Boolean> needsSuccess = new ArrayList<>();
        for (NewWork work : plan) {
            Map<Long, Boolean> edges = new HashMap<>();
            work.planned().after().forEach(key -> edges.put(instances.get(key), false));
            work.planned().needs().stream()
                    .filter(instances::containsKey)
                    .forEach(key -> edges.put(instances.get(key), true));
            // The schedule leaves no row for most times that were not caught up. For other requests, a missing instance
            // means that the task's history starts here.
            work.planned().previous().stream()
                    .filter(key -> requestId == QueuedWork.SCHEDULE || instances.containsKey(key))
                    .forEach(key -> lastNotSkipped(key).ifPresent(id -> edges.put(id, true)));
            Long waiter = workOfInstance.get(instances.get(work.key()));
            edges.forEach((instance, needed) -> {
                waiters.add(waiter);
                awaited.add(instance);
                needsSuccess.add(needed);
            });
        }
        db.execute(
                "insert into work_edge select * from unnest(?::bigint[], ?::bigint[], ?::boolean[]) on conflict do nothing",
                waiters.toArray(Long[]::new),
                awaited.toArray(Long[]::new),
                needsSuccess.toArray(Boolean[]::new));
    }

    /** The given instance or, if that was skipped, the latest one before it that was not. */
    private Optional<Long> lastNotSkipped(InstanceKey previous) {
        return db.select(TASK_INSTANCE.ID)
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.TASK.eq(previous.task()))
                .and(DSL.row(TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT).le(previous.bizdate(), previous.slot()))
                .and(TASK_INSTANCE.OUTCOME.isDistinctFrom(InstanceState.SKIPPED.name()))
                .orderBy(TASK_INSTANCE.BIZDATE.desc(), TASK_INSTANCE.SLOT.desc())
                .limit(1)
                .fetchOptional(TASK_INSTANCE.ID);
    }

    private @Nullable String[] column(Function<NewWork, @Nullable Object> value) {
        return plan.stream()
                .map(work -> Objects.toString(value.apply(work), null))
                .toArray(String[]::new);
    }
}
