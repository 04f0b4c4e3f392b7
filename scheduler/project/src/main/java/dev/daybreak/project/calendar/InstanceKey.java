package dev.daybreak.project.calendar;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Comparator;

/**
 * Identifies one instance of a task.
 *
 * @param slot the local scheduled time, on the day after the bizdate. Schedules with one instance a
 *     day use {@link #WHOLE_DAY} instead, so that moving their time does not make a second instance.
 */
public record InstanceKey(String task, LocalDate bizdate, LocalTime slot) implements Comparable<InstanceKey> {
    public static final LocalTime WHOLE_DAY = LocalTime.MIDNIGHT;

    private static final Comparator<InstanceKey> ORDER = Comparator.comparing(InstanceKey::bizdate)
            .thenComparing(InstanceKey::slot)
            .thenComparing(InstanceKey::task);

    public static InstanceKey daily(String task, LocalDate bizdate) {
        return new InstanceKey(task, bizdate, WHOLE_DAY);
    }

    @Override
    public int compareTo(InstanceKey other) {
        return ORDER.compare(this, other);
    }

    /** One word of a command, such as {@code dwd_order@20221001} or {@code dwd_clicks@20221001T13:05}. */
    public String asArgument() {
        return task + "@" + Bizdates.format(bizdate) + (slot.equals(WHOLE_DAY) ? "" : "T" + slot);
    }

    /** Such as {@code dwd_order 20221001} or {@code dwd_clicks 20221001 13:05}. */
    @Override
    public String toString() {
        return task + " " + Bizdates.format(bizdate) + (slot.equals(WHOLE_DAY) ? "" : " " + slot);
    }
}
