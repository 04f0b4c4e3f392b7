package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_PAUSE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static dev.daybreak.migrations.jooq.Tables.WORK_EDGE;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.CatchUp;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.decision.CatchUpRule;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.ScheduledWork;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.ScheduleQueries;
import dev.daybreak.scheduler.watermark.Advance;
import dev.daybreak.scheduler.watermark.Watermarks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Replans, pauses and resumes the schedule's work. The queue treats the schedule as one more request, which has a fixed
 * id and never ends.
 */
public final class ScheduleSteps {
    private static final Condition SCHEDULED = WORK.REQUEST_ID.eq(QueuedWork.SCHEDULE);

    private final WorkQueue queue;

    ScheduleSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /**
     * Replaces the schedule's open work by a new plan. Returns false, and changes nothing, if another server has stored
     * a plan since this one was made. It also returns false once it has given a renamed task its past, because the plan
     * was made without that.
     *
     * @param whySkipped the reason for an instance whose time has passed, and that the new plan leaves out
     */
    public boolean replan(Advance move, Project project, RequestPlan plan, Function<InstanceKey, String> whySkipped) {
        Set<InstanceKey> wanted =
                plan.instances().stream().map(PlannedInstance::key).collect(toSet());
        return queue.change(change -> {
            var watermarks = new Watermarks(change.db());
            if (watermarks.plan().revision() != move.from().revision()
                    || IdentitySteps.followAsServer(change, project)
                    || !watermarks.advance(move)) {
                return false;
            }
            var removed = new RemovedParents(change, project);
            List<RemovedParents.Edge> stillAwaited = removed.edges(plan);
            dropAllBut(change, wanted, whySkipped, move.reconciledAt());
            // Those that ended while the plan was being made stay in it, because others are ordered through them.
            Set<InstanceKey> ended = change.queries().schedule().served(wanted);
            Enqueuer.enqueue(
                    change,
                    QueuedWork.SCHEDULE,
                    plan.instances().stream()
                            .map(planned -> NewWork.scheduled(project, planned, ended.contains(planned.key())))
                            .toList());
            removed.add(QueuedWork.SCHEDULE, stillAwaited);
            change.transitions().applyPauses();
            return true;
        });
    }

    /**
     * Stops the servers from starting a task, and stops the reminders about it. Its instances are still created, and an
     * attempt that is running goes on. Returns false if it was paused already.
     */
    public boolean pause(String task, Actor actor) {
        return queue.change(change -> {
            change.alerts().silence(task);
            int added = change.db()
                    .insertInto(TASK_PAUSE)
                    .set(TASK_PAUSE.TASK, task)
                    .set(TASK_PAUSE.PAUSED_AT, change.now())
                    .onConflictDoNothing()
                    .execute();
            if (added == 1) {
                change.transitions().applyPauses();
                change.audit().add(actor, "pause", task);
            }
            return added == 1;
        });
    }

    /** Returns false if the task was not paused. What it and its descendants have missed is caught up by the policy. */
    public boolean resume(String task, CatchUp policy, Actor actor) {
        return queue.change(change -> {
            Optional<Instant> pausedAt = change.db()
                    .deleteFrom(TASK_PAUSE)
                    .where(TASK_PAUSE.TASK.eq(task))
                    .returningResult(TASK_PAUSE.PAUSED_AT)
                    .fetchOptional(TASK_PAUSE.PAUSED_AT);
            pausedAt.ifPresent(since -> {
                skipMissed(change, new CatchUpRule.Pause(task, since, change.now()), policy);
                change.transitions().applyPauses();
                change.audit().add(actor, "resume", task);
            });
            return pausedAt.isPresent();
        });
    }

    private static void skipMissed(QueueChange change, CatchUpRule.Pause pause, CatchUp policy) {
        ScheduleQueries schedule = change.queries().schedule();
        List<ScheduledWork> open = schedule.open();
        List<Long> skipped = CatchUpRule.skippedAfter(pause, policy, open, schedule.parentsAmong(open)::get).stream()
                .map(ScheduledWork::instanceId)
                .toList();
        change.transitions().skip(skipped, CatchUpRule.reasonForSkipping(policy));
    }

    /**
     * Removes the schedule's open work that the new plan lacks. An instance whose time has passed is kept as skipped,
     * with the reason. One whose time is still to come is withdrawn.
     */
    private static void dropAllBut(
            QueueChange change, Set<InstanceKey> wanted, Function<InstanceKey, String> whySkipped, Instant now) {
        List<Long> future = new ArrayList<>();
        Map<String, List<Long>> passed = new HashMap<>();
        for (ScheduledWork work : change.queries().schedule().open()) {
            if (wanted.contains(work.key())) {
                continue;
            }
            if (work.scheduledAt().isAfter(now)) {
                future.add(work.instanceId());
            } else {
                passed.computeIfAbsent(whySkipped.apply(work.key()), reason -> new ArrayList<>())
                        .add(work.instanceId());
            }
        }
        Transitions transitions = change.transitions();
        passed.forEach((reason, instances) -> transitions.skip(instances, reason));
        transitions.withdraw(SCHEDULED.and(InstanceRows.among(WORK.INSTANCE_ID, future)));
        change.db().deleteFrom(WORK).where(SCHEDULED, WORK.OUTCOME.isNotNull()).execute();
        change.db()
                .deleteFrom(WORK_EDGE)
                .where(WORK_EDGE.WORK_ID.in(DSL.select(WORK.ID).from(WORK).where(SCHEDULED)))
                .execute();
    }
}
