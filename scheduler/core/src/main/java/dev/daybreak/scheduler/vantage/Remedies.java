package dev.daybreak.scheduler.vantage;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.Request.Flag;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * The remedies that get one instance past a refusal. Each adds one permission to what was asked for, and keeps its
 * variables and modes.
 *
 * @param request empty for the schedule
 */
record Remedies(InstanceKey key, Task task, Optional<Request> request) {
    /** What was asked for, with one more flag. It leaves out the descendants, or they would be permitted the same. */
    Remedy with(String purpose, Flag flag) {
        return new Remedy.Rerun(purpose, same().without(Flag.DOWNSTREAM).with(flag));
    }

    Remedy again(String purpose) {
        return new Remedy.Rerun(purpose, same());
    }

    Remedy seeingLaterPartitions(String purpose) {
        return new Remedy.Rerun(purpose, same().without(Flag.DOWNSTREAM).withMaxPt(MaxPt.LATEST));
    }

    /**
     * Runs the ancestors again too. It drops {@code --resume}, which would keep the very parents that have to run
     * again.
     */
    Remedy upstream(String purpose) {
        return new Remedy.Rerun(purpose, withAncestors());
    }

    /** Leaves alone the ancestors that have succeeded. */
    Remedy missingUpstream(String purpose) {
        return new Remedy.Rerun(purpose, withAncestors().with(Flag.RESUME));
    }

    Remedy backfill(String purpose, Collection<String> tasks, LocalDate from, LocalDate to, Flag... flags) {
        Request backfill = Request.backfill(from, to, new TreeSet<>(tasks).toArray(String[]::new))
                .computingAs(same());
        for (Flag flag : flags) {
            backfill = backfill.with(flag);
        }
        return new Remedy.Run(purpose, backfill);
    }

    /** What was permitted to this task is not passed on to its ancestors. */
    private Request withAncestors() {
        Request wider = same().with(Flag.UPSTREAM);
        for (Flag flag :
                List.of(Flag.OUTDATED, Flag.RESUME, Flag.FORCE, Flag.APPEND_AGAIN, Flag.RELOAD, Flag.DROP_EDITS)) {
            wider = wider.without(flag);
        }
        return wider;
    }

    private Request same() {
        Request own = Request.run(key, task);
        return request.map(asked -> asked.only().isEmpty()
                        ? asked.narrowedTo(List.of(key.task()), asked.params()).without(Flag.UPSTREAM)
                        : own.askedAs(asked.without(Flag.OUTDATED).without(Flag.RESUME)))
                .orElse(own);
    }
}
