package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * An instance as it stands.
 *
 * @param reason why it waits, failed, is blocked, was skipped or is stale; otherwise empty, or a remark
 * @param rootCause for an instance that waits for others, the one at the far end of that chain
 * @param stuck whether it waits for something that only a person can mend: a failure, a block or a pause
 * @param outdated whether it is a success that another version of its task computed
 * @param removed whether the project no longer has its task; like {@code outdated}, false unless read against a project
 * @param startedAt when the latest attempt started
 */
public record InstanceView(
        long id,
        InstanceKey key,
        Instant scheduledAt,
        InstanceState state,
        String reason,
        Optional<InstanceKey> rootCause,
        boolean stuck,
        boolean stale,
        boolean outdated,
        boolean removed,
        int attempts,
        Optional<Instant> startedAt,
        Optional<Instant> finishedAt) {

    /** How long the latest attempt took, once it has ended. */
    public Optional<Duration> duration() {
        return startedAt.flatMap(start -> finishedAt.map(end -> Duration.between(start, end)));
    }
}
