package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.SetMultimap;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.QueuedWork;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Reads the facts from which a baseline's finish is predicted: the queued work, what has already finished, and how long
 * each task usually takes. No query slows down as history grows.
 */
public record BaselineQueries(DSLContext db) {
    private static final int RUNS_REMEMBERED = 10;

    /** Long enough for a monthly task to have run three times. */
    private static final int DAYS_REMEMBERED = 100;

    /** The schedule's open work, and reruns of what it could not finish. */
    private static final String OPEN_WORK = """
            select distinct on (work.instance_id) work.id, request_id, ordinal, priority, not_before, task, bizdate, slot,
                   paused or missing is not null as halted,
                   case when running_attempt is not null then started_at end as running_since
            from work join task_instance on task_instance.id = work.instance_id
            where work.outcome is null and (work.request_id = 0 or served and task_instance.outcome in ('FAILED', 'BLOCKED'))
            order by work.instance_id, work.request_id
            """;

    private static final String UNMET_EDGES = """
            select edge.work_id, edge.needs_success, task, bizdate, slot
            from work_edge edge join task_instance on task_instance.id = edge.instance_id
            where edge.work_id = any(array(select unnest({0})))
              and (coalesce(outcome, '') not in ('SUCCEEDED', 'SKIPPED') or {1})
            """;

    private static final String USUAL = """
            select task, percentile_cont(0.5) within group (order by seconds) as seconds, count(*) as runs
            from unnest({0}) as wanted(task), lateral (
                select extract(epoch from attempt.finished_at - attempt.started_at) as seconds
                from task_instance join attempt on attempt.instance_id = task_instance.id
                where task_instance.task = wanted.task and bizdate >= {1} and attempt.ending = 'SUCCEEDED'
                order by bizdate desc, slot desc
                limit {2}) recent
            group by task
            """;

    // An approval delivers when it is given, not when the blocked attempt ended.
    private static final String PAST = """
            select instance.id, task, bizdate, slot,
                   coalesce(delivery.started, started_at) as started,
                   coalesce(delivery.finished, case when served and outcome = 'SUCCEEDED' then finished_at end) as finished,
                   exists (select from work where instance_id = instance.id and request_id = 0)
                       or exists (select from attempt where instance_id = instance.id and request_id = 0) as scheduled
            from task_instance instance left join lateral (
                select started_at as started, finished_at as finished from attempt
                where instance_id = instance.id and ending = 'SUCCEEDED' and started_at >= instance.scheduled_at
                union all
                select acted_at, acted_at from audit_entry
                where (task, bizdate, slot) = (instance.task, instance.bizdate, instance.slot)
                  and action in ('approve', 'mark-success')
                order by finished limit 1) delivery on true
            where bizdate = {0} and task = any({1})
            """;

    /** A task's median time to succeed, over its latest runs. */
    public record Usual(Duration time, int runs) {}

    private record Open(
            long id, InstanceKey key, int priority, Instant notBefore, Optional<Instant> runningSince, boolean halted) {
        static Open of(ResultSet row) throws SQLException {
            return new Open(
                    row.getLong("id"),
                    PlainRows.key(row),
                    row.getInt("priority"),
                    PlainRows.instant(row, "not_before").orElseThrow(),
                    PlainRows.instant(row, "running_since"),
                    row.getBoolean("halted"));
        }
    }

    private record Edge(long work, boolean needsSuccess, InstanceKey awaited) {}

    /** In the queue's order. */
    public List<Job> jobs(LocalDate today) {
        List<Open> work = PlainRows.of(
                db.resultQuery("select * from (" + OPEN_WORK + ") open order by request_id, ordinal"), Open::of);
        Long[] ids = work.stream().map(Open::id).toArray(Long[]::new);
        SetMultimap<Long, InstanceKey> needs = HashMultimap.create();
        SetMultimap<Long, InstanceKey> after = HashMultimap.create();
        PlainRows.of(
                        db.resultQuery(UNMET_EDGES, DSL.val(ids), InstanceRows.HAS_OPEN_WORK),
                        row -> new Edge(row.getLong("work_id"), row.getBoolean("needs_success"), PlainRows.key(row)))
                .forEach(edge -> (edge.needsSuccess() ? needs : after).put(edge.work(), edge.awaited()));
        Map<String, Usual> usual =
                usual(work.stream().map(open -> open.key().task()).distinct().toList(), today);
        return work.stream()
                .map(open -> new Job(
                        open.key(),
                        open.priority(),
                        open.notBefore(),
                        open.runningSince(),
                        open.halted(),
                        Optional.ofNullable(usual.get(open.key().task())).map(Usual::time),
                        needs.get(open.id()),
                        after.get(open.id())))
                .toList();
    }

    /** When each attempt that the schedule has under way began. */
    public Map<InstanceKey, Instant> running() {
        return db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT, ATTEMPT.STARTED_AT)
                .from(ATTEMPT)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(ATTEMPT.INSTANCE_ID))
                .where(ATTEMPT.ENDING.isNull(), ATTEMPT.REQUEST_ID.eq(QueuedWork.SCHEDULE))
                .fetchMap(InstanceRows::key, row -> row.value4());
    }

    /** Tasks that have not succeeded lately are absent. */
    public Map<String, Usual> usual(Collection<String> tasks, LocalDate today) {
        return db.fetch(
                        USUAL,
                        DSL.val(tasks.toArray(String[]::new)),
                        DSL.val(today.minusDays(DAYS_REMEMBERED)),
                        DSL.inline(RUNS_REMEMBERED))
                .intoMap(
                        row -> row.get("task", String.class),
                        row -> new Usual(
                                Duration.ofMillis(Math.round(row.get("seconds", Double.class) * 1000)),
                                row.get("runs", Integer.class)));
    }

    public Map<InstanceKey, Past> past(Collection<String> tasks, LocalDate bizdate) {
        return ImmutableMap.copyOf(PlainRows.of(
                db.resultQuery(PAST, DSL.val(bizdate), DSL.val(tasks.toArray(String[]::new))), row -> {
                    Optional<Instant> started = PlainRows.instant(row, "started");
                    Optional<RunSpan> delivery = PlainRows.instant(row, "finished")
                            .map(finish -> new RunSpan(started.orElse(finish), finish));
                    return Map.entry(
                            PlainRows.key(row), new Past(row.getLong("id"), delivery, row.getBoolean("scheduled")));
                }));
    }

    /** Whether a server ever ran anything for an earlier bizdate. */
    public boolean scheduledBefore(LocalDate bizdate) {
        return db.fetchExists(DSL.selectOne()
                .from(TASK_INSTANCE)
                .join(ATTEMPT)
                .on(ATTEMPT.INSTANCE_ID.eq(TASK_INSTANCE.ID), ATTEMPT.REQUEST_ID.eq(QueuedWork.SCHEDULE))
                .where(TASK_INSTANCE.BIZDATE.lt(bizdate)));
    }
}
