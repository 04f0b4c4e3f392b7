package dev.daybreak.scheduler.decision;

import dev.daybreak.scheduler.instance.InstanceState;
import java.util.Optional;

/**
 * An instance that comes before a piece of queued work, with the facts from which {@link WaitRule} decides whether the
 * work must wait for it.
 *
 * @param needed true for a parent, which must succeed; false where it only has to go first
 * @param lastState how it last ended, or {@code WAITING} if it never has; empty if it no longer exists
 * @param queued the predecessor's own work in the same request, if it has any
 */
public record Predecessor(long instanceId, boolean needed, Optional<InstanceState> lastState, Optional<Queued> queued) {

    /** @param ordinal its place in the request's order */
    public record Queued(int ordinal, WorkState state) {}
}
