package dev.daybreak.scheduler.decision;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Tracks how long awaited files have gone without a change, so that a task does not read a file that is still being
 * written. The record is immutable, and each look at the files gives the next value. In its methods, {@code lastChange}
 * is the time that the files themselves report, and is empty where that cannot be trusted.
 *
 * @param since the time since which the files are known not to have changed
 * @param unsettledSince the first of the consecutive looks that found the files not ready
 */
public record Stillness(Instant since, Instant unsettledSince, Instant lookedAt) {

    /** Files that have not changed for this long count as completely written. */
    public static final Duration ENOUGH = Duration.ofSeconds(5);

    public static Stillness atFirstSight(Optional<Instant> lastChange, Instant now) {
        return new Stillness(lastChange.filter(now::isAfter).orElse(now), now, now);
    }

    /**
     * Records a look that found the files changed. They changed after the previous look, so a {@code lastChange} from
     * before that look is ignored.
     */
    public Stillness changed(Optional<Instant> lastChange, Instant now) {
        return next(lastChange.filter(lookedAt::isBefore).orElse(now), now);
    }

    public Stillness unchanged(Instant now) {
        return next(since, now);
    }

    public boolean isReady() {
        return !lookedAt.isBefore(since.plus(ENOUGH));
    }

    public Duration unsettledFor() {
        return Duration.between(unsettledSince, lookedAt);
    }

    /** No time may lie ahead, or a clock that was set back would keep the files waiting until it had caught up. */
    private Stillness next(Instant stillSince, Instant now) {
        return new Stillness(notAfter(stillSince, now), isReady() ? now : notAfter(unsettledSince, now), now);
    }

    private static Instant notAfter(Instant time, Instant now) {
        return time.isAfter(now) ? now : time;
    }
}
