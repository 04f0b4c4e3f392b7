package dev.daybreak.scheduler.watermark;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * An update to the stored record of how far the schedule has been planned. {@link Watermarks#advance} applies it only
 * if the stored plan still has the revision of {@code from}, so a slow server cannot undo a newer plan.
 *
 * @param from what was stored when the update was worked out
 * @param completeUpTo every time up to this has been dealt with; empty to leave the tasks' watermarks where they are
 * @param tasks the tasks that are given a watermark, if they have none yet
 * @param firstDate the first bizdate that the schedule owes for those tasks
 */
public record Advance(
        PlanMark from,
        String projectVersion,
        Instant replanAt,
        Instant reconciledAt,
        Optional<Instant> completeUpTo,
        List<String> tasks,
        LocalDate firstDate) {

    public Advance {
        tasks = List.copyOf(tasks);
    }

    /** Makes an update that keeps the stored plan, and only records that time has passed. */
    public static Advance within(PlanMark plan, Instant now, Optional<Instant> completeUpTo) {
        return new Advance(plan, plan.projectVersion(), plan.replanAt(), now, completeUpTo, List.of(), LocalDate.EPOCH);
    }

    boolean isNewPlan() {
        return !projectVersion.equals(from.projectVersion()) || !replanAt.equals(from.replanAt());
    }
}
