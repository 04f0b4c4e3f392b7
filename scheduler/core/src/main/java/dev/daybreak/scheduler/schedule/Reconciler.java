package dev.daybreak.scheduler.schedule;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.decision.CatchUpRule;
import dev.daybreak.scheduler.instance.ScheduledWork;
import dev.daybreak.scheduler.node.NodeRegistry;
import dev.daybreak.scheduler.query.ScheduleQueries;
import dev.daybreak.scheduler.queue.ClockSteps;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.watermark.Advance;
import dev.daybreak.scheduler.watermark.PlanMark;
import dev.daybreak.scheduler.watermark.Watermarks;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares the instances that the schedule calls for with those that exist, and queues what is missing. Any number of
 * servers may do so at any time. An instance's key is unique, so none is created twice, and a server stores its plan
 * only if no other server has stored a new one meanwhile.
 */
public final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

    private final WorkQueue queue;
    private final Watermarks watermarks;
    private final NodeRegistry nodes;
    private final Clock clock;
    private @Nullable String announcedVersion;
    private @Nullable Instant lastLook;

    public Reconciler(StateDatabase state, WorkQueue queue, Clock clock) {
        this.queue = queue;
        this.watermarks = Watermarks.of(state);
        this.nodes = NodeRegistry.of(state);
        this.clock = clock;
    }

    /** Not for several threads at once. */
    public void reconcile(Project project) {
        noticeClockJump(project);
        boolean done;
        do {
            done = reconcile(project, watermarks.plan(), clock.instant());
        } while (!done);
        announcedVersion = project.version();
    }

    /**
     * Takes back what was done under a clock that ran ahead. A server checks for that only when it starts or sees its
     * own clock go back. Otherwise two servers whose clocks disagree would undo each other's work for ever.
     */
    private void noticeClockJump(Project project) {
        Instant now = clock.instant();
        if (lastLook == null || now.isBefore(lastLook.minus(ClockSteps.TOLERANCE))) {
            queue.clock().takeBackFuture(project.config().timezone());
        }
        lastLook = now;
    }

    /** Returns false if another server planned meanwhile. */
    private boolean reconcile(Project project, PlanMark stored, Instant now) {
        if (!project.version().equals(stored.projectVersion())) {
            // The version that was loaded last wins, for as long as a server that has it lives.
            boolean superseded = project.version().equals(announcedVersion) && nodes.anyServes(stored.projectVersion());
            return superseded || replan(project, stored, now);
        }
        boolean catchingUp = !stored.replanAt().isAfter(stored.reconciledAt());
        if (catchingUp && queue.queries().schedule().backlog() > OwedTimes.MOST_AT_ONCE / 10) {
            return watermarks.advance(Advance.within(stored, now, Optional.empty()));
        }
        boolean wasAway = stored.reconciledAt().isBefore(now.minus(CatchUpRule.MISSED_AFTER));
        if (wasAway || !now.isBefore(stored.replanAt())) {
            return replan(project, stored, now);
        }
        return watermarks.advance(Advance.within(stored, now, Optional.of(now)));
    }

    private boolean replan(Project project, PlanMark stored, Instant now) {
        var owed = new OwedTimes(project.tasks(), project.config(), watermarks.ofTasks(), now);
        var calendar = new Occurrences(project);
        ScheduleQueries schedule = queue.queries().schedule();
        Set<InstanceKey> wanted = new HashSet<>(owed.keys());
        // What was due at an earlier look has been accepted, and stays as long as its schedule still calls for it.
        schedule.open().stream()
                .map(ScheduledWork::key)
                .filter(key -> calendar.find(key)
                        .filter(occurrence -> !owed.liesAhead(project.task(key.task()), occurrence))
                        .isPresent())
                .forEach(wanted::add);
        Set<InstanceKey> keys = CatchUpRule.withParents(
                wanted,
                key -> Planner.parents(project, key),
                key -> calendar.find(key)
                        .filter(occurrence -> owed.liesAhead(project.task(key.task()), occurrence))
                        .isPresent());
        keys.removeAll(schedule.served(keys));
        LOG.debug("The schedule has {} open instances", keys.size());
        var move = new Advance(
                stored,
                project.version(),
                owed.replanAt(),
                now,
                Optional.of(owed.completeUpTo()),
                project.tasks().stream().map(Task::name).toList(),
                project.config()
                        .start()
                        .orElse(Bizdates.at(now, project.config().timezone())));
        Function<InstanceKey, String> whySkipped = key -> calendar.find(key).isPresent()
                ? CatchUpRule.reasonForSkipping(project.config().catchUp())
                : "the project no longer schedules it";
        return queue.schedule().replan(move, project, Planner.schedule(project, keys), whySkipped);
    }
}
