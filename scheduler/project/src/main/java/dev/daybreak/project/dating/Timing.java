package dev.daybreak.project.dating;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Schedule;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;

/** Where a moment lies in relation to an instance's own time. */
public enum Timing {
    /** Its bizdate is after yesterday, or its hour has not come. A daily task may run at any time of its own day. */
    AHEAD,
    ON_TIME,
    /** On a later day than its scheduled one, or after its task's next time. */
    LATE;

    public static Timing of(Schedule schedule, InstanceKey key, Instant now, ZoneId zone) {
        int days = Bizdates.at(now, zone).compareTo(key.bizdate());
        if (days != 0) {
            return days < 0 ? AHEAD : LATE;
        }
        LocalDateTime own = schedule.scheduledTime(key);
        List<LocalTime> times = schedule.timesOn(own.toLocalDate());
        if (times.size() > 1 && Bizdates.instantOf(own, zone).isAfter(now)) {
            return AHEAD;
        }
        boolean nextHasCome = times.stream()
                .filter(own.toLocalTime()::isBefore)
                .limit(1)
                .anyMatch(next -> !Bizdates.instantOf(own.with(next), zone).isAfter(now));
        return nextHasCome ? LATE : ON_TIME;
    }
}
