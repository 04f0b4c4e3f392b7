package dev.daybreak.app.web.table.freshness;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.calendar.Schedule;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Tells which run of a task was the latest to fall due at a given moment (the "owed" run), and when the next is due.
 */
record Owed(String task, Schedule schedule, ZoneId zone, Instant now) {

    /** The latest instance whose time has come. Off days are passed over, and a manual task owes nothing. */
    Optional<InstanceKey> latest() {
        if (schedule.isManual()) {
            return Optional.empty();
        }
        Occurrence today = today();
        return today.skipped() || today.dueAt(zone).isAfter(now)
                ? schedule.previous(today.key())
                : Optional.of(today.key());
    }

    /** Whether it runs today, and its first time has not come. */
    boolean startsLaterToday() {
        return !today().skipped() && today().dueAt(zone).isAfter(now);
    }

    Optional<Instant> next() {
        return (startsLaterToday() ? Optional.of(today().key()) : schedule.next(today().key())).map(this::dueAt);
    }

    Instant dueAt(InstanceKey key) {
        return Bizdates.instantOf(schedule.scheduledTime(key), zone);
    }

    /** How many instances its bizdate has up to and including this one. */
    int runsUpTo(InstanceKey key) {
        return schedule.onceADayAt().isPresent()
                ? 1
                : (int) schedule.timesOn(key.bizdate().plusDays(1)).stream()
                        .filter(time -> !time.isAfter(key.slot()))
                        .count();
    }

    private Occurrence today() {
        return schedule.latestBy(task, Bizdates.at(now, zone), LocalTime.ofInstant(now, zone));
    }
}
