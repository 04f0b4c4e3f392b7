package dev.daybreak.scheduler.decision;

import dev.daybreak.project.calendar.InstanceKey;
import java.util.Optional;

/**
 * Why one instance waits, as people are told.
 *
 * @param rootCause for an instance that waits for others, the one at the far end of that chain
 * @param stuck whether only a person can end the wait
 */
public record Wait(String reason, Optional<InstanceKey> rootCause, boolean stuck) {

    /** For an instance whose wait ended between two queries. */
    public static final Wait ENDING = new Wait("about to start", Optional.empty(), false);
}
