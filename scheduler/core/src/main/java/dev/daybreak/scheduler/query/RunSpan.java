package dev.daybreak.scheduler.query;

import java.time.Duration;
import java.time.Instant;

/** When an instance ran, or is expected to. */
public record RunSpan(Instant start, Instant finish) {

    public Duration length() {
        return Duration.between(start, finish);
    }
}
