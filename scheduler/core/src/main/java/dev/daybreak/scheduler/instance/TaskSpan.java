package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/**
 * The dates for which a task is expected to have published. It tells a date that is missing, and so holds up the task's
 * readers, from one that lies before the task began or whose history has been removed.
 *
 * @param first the task's first bizdate; empty until the task has succeeded once
 * @param forgottenThrough instances up to this date may have been removed from the history
 * @param servedFrom the first bizdate that the schedule has dealt with; {@code servedUntil} is how far it has come
 */
public record TaskSpan(
        Optional<LocalDate> first, Optional<LocalDate> forgottenThrough, LocalDate servedFrom, Instant servedUntil) {
    public boolean isBeforeFirst(LocalDate date) {
        return first.filter(date::isBefore).isPresent();
    }

    /**
     * Whether a run is of a date before the task's first, while its reader is not. The failure of such a stray run must
     * not hold up every later reader of the whole table.
     */
    public boolean isStray(InstanceKey run, InstanceKey reader) {
        return isBeforeFirst(run.bizdate()) && !isBeforeFirst(reader.bizdate());
    }

    public boolean isForgotten(LocalDate date) {
        return forgottenThrough.filter(last -> !date.isAfter(last)).isPresent();
    }

    /**
     * Whether a scheduled time that has no instance should have run. If the schedule has passed that time without
     * creating an instance, it was left out on purpose.
     */
    public boolean owes(LocalDate bizdate, Instant due) {
        boolean leftOut = !bizdate.isBefore(servedFrom) && !due.isAfter(servedUntil);
        return first.isPresent() && !isBeforeFirst(bizdate) && !isForgotten(bizdate) && !leftOut;
    }
}
