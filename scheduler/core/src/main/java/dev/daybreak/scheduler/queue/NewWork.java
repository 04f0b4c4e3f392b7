package dev.daybreak.scheduler.queue;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskOptions;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.request.Request;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance to put in the queue.
 *
 * @param notBefore when it may start at the earliest
 * @param note why it waits until then
 * @param kept whether its earlier success stands. It is then queued as already done, so that the work after it still
 *     waits for the work before it.
 */
record NewWork(
        PlannedInstance planned,
        TaskOptions options,
        Instant scheduledAt,
        Instant notBefore,
        String note,
        int priority,
        boolean kept) {

    /** The outcome of work that did not have to run, because an earlier success still stands. */
    static final String KEPT = "KEPT";

    /** For a run or a backfill, which does not wait for the instance's time. */
    static NewWork requested(Project project, Request.Kind kind, PlannedInstance planned, boolean kept) {
        Task task = project.task(planned.key().task());
        Instant due = planned.occurrence().dueAt(project.config().timezone());
        // Priorities would make a backfill do all dates of one task first, and finish no date until the end.
        int priority = kind == Request.Kind.RUN ? project.priority(task.name()) : 0;
        return new NewWork(planned, task.options(), due, Instant.EPOCH, "", priority, kept);
    }

    static NewWork scheduled(Project project, PlannedInstance planned, boolean kept) {
        Task task = project.task(planned.key().task());
        ZoneId zone = project.config().timezone();
        Instant due = planned.occurrence().dueAt(zone);
        String note = "scheduled for " + LocalTime.ofInstant(due, zone);
        return new NewWork(planned, task.options(), due, due, note, project.priority(task.name()), kept);
    }

    InstanceKey key() {
        return planned.key();
    }

    List<String> owners() {
        return options.owners();
    }

    boolean awaitsInput() {
        return !options.waitFor().isEmpty();
    }

    boolean isOffDay() {
        return planned.occurrence().skipped();
    }

    @Nullable
    String outcome() {
        if (isOffDay()) {
            return InstanceState.SKIPPED.name();
        }
        return kept ? KEPT : null;
    }
}
