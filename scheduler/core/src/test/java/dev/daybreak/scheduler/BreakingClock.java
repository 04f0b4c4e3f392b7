package dev.daybreak.scheduler;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that stands still, and can stand for any fault that throws an {@code Error}. */
public final class BreakingClock extends Clock {
    private volatile String thread;

    /** From now on it throws in the threads whose names start with this. */
    public void breakFor(String threadName) {
        thread = threadName;
    }

    public void mend() {
        thread = null;
    }

    @Override
    public Instant instant() {
        String broken = thread;
        if (broken != null && Thread.currentThread().getName().startsWith(broken)) {
            throw new LinkageError("a class is missing");
        }
        return Instant.parse("2022-11-04T03:00:00Z");
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.fixed(instant(), zone);
    }
}
