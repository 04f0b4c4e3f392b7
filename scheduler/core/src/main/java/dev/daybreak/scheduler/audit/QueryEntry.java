package dev.daybreak.scheduler.audit;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/**
 * One query or download of a reader.
 *
 * @param ending empty while it runs, and if its server died first
 */
public record QueryEntry(long id, Instant at, Asked asked, Optional<Ending> ending) {
    /**
     * @param actor the name that the reader gave, with the way they came
     * @param address where the request came from, which behind a proxy is the proxy
     * @param format what the rows were asked for as, such as {@code csv}
     */
    public record Asked(String actor, String address, String format, Optional<LocalDate> bizdate, String sql) {}

    /** @param detail why there was no answer, or no whole one */
    public record Ending(Outcome outcome, String detail, Optional<Long> rows, Duration elapsed) {}

    public enum Outcome {
        ANSWERED,
        FAILED,
        CANCELLED
    }
}
