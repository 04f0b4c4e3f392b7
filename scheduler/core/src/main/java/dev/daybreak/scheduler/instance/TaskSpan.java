package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/**
 * The dates for which a task owes data.
 *
 * @param first empty until the task has succeeded once
 * @param forgottenThrough instances up to this date may have been removed from the history
 * @param servedFrom with {@code servedUntil}, the times that the schedule has dealt with
 */
public record TaskSpan(
        Optional<LocalDate> first, Optional<LocalDate> forgottenThrough, LocalDate servedFrom, Instant servedUntil) {
    public boolean isBeforeFirst(LocalDate date) {
        return first.filter(date::isBefore).isPresent();
    }

    /** A failed run of some date before the task's first must not hold up every later reader of the whole table. */
    public boolean isStray(InstanceKey run, InstanceKey reader) {
        return isBeforeFirst(run.bizdate()) && !isBeforeFirst(reader.bizdate());
    }

    public boolean isForgotten(LocalDate date) {
        return forgottenThrough.filter(last -> !date.isAfter(last)).isPresent();
    }

    /** Whether a time that has no instance should have run. One that the schedule has passed was left out on purpose. */
    public boolean owes(LocalDate bizdate, Instant due) {
        boolean leftOut = !bizdate.isBefore(servedFrom) && !due.isAfter(servedUntil);
        return first.isPresent() && !isBeforeFirst(bizdate) && !isForgotten(bizdate) && !leftOut;
    }
}
