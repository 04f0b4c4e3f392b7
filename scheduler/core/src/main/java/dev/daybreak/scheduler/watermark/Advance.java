package dev.daybreak.scheduler.watermark;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * One move of the schedule's plan.
 *
 * @param from what was stored when the move was worked out
 * @param completeUpTo every time up to this has been dealt with; empty to leave the tasks' watermarks where they are
 * @param tasks those that are to have a watermark, if they have none yet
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

    /** The stored plan still holds. */
    public static Advance within(PlanMark plan, Instant now, Optional<Instant> completeUpTo) {
        return new Advance(plan, plan.projectVersion(), plan.replanAt(), now, completeUpTo, List.of(), LocalDate.EPOCH);
    }

    boolean isNewPlan() {
        return !projectVersion.equals(from.projectVersion()) || !replanAt.equals(from.replanAt());
    }
}
