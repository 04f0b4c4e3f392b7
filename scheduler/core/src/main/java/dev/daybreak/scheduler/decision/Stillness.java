package dev.daybreak.scheduler.decision;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * How long the files at a location have gone without a change. Each look at them gives the next value. A {@code
 * lastChange} is what the files' own times say, and is empty where those cannot be trusted.
 *
 * @param since from when the files are known to be as they are
 * @param unsettledSince the first of the looks in a row that found them not ready
 */
public record Stillness(Instant since, Instant unsettledSince, Instant lookedAt) {

    /** Files that have not changed for this long count as completely written. */
    public static final Duration ENOUGH = Duration.ofSeconds(5);

    public static Stillness atFirstSight(Optional<Instant> lastChange, Instant now) {
        return new Stillness(lastChange.filter(now::isAfter).orElse(now), now, now);
    }

    /** The files differ from those of the last look, so a time from before that look is not that of the change. */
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
