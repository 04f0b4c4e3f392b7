package dev.daybreak.scheduler.overview;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** An instance without its reasons, which makes it cheap to read by the thousand. The times are its latest attempt's. */
public record InstanceBrief(
        InstanceKey key,
        Status status,
        Instant scheduledAt,
        Optional<Instant> startedAt,
        Optional<Instant> finishedAt) {

    /** Empty unless an attempt has run to its end. */
    public Optional<Duration> duration() {
        return startedAt
                .flatMap(start -> finishedAt.map(end -> Duration.between(start, end)))
                .filter(time -> status != Status.RUNNING && !time.isNegative());
    }
}
