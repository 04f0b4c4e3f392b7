package dev.daybreak.scheduler.decision;

import org.jspecify.annotations.Nullable;

/**
 * The instances that a piece of work is watching. It watches one of each kind, however many are in its way, so a task
 * with thousands of parents is not looked at again whenever one of them ends.
 *
 * @param stuckOn an instance that it needs, and that will not succeed until a person acts
 * @param waitsOn an instance that goes first, and needs only time
 */
public record Obstacles(@Nullable Long stuckOn, @Nullable Long waitsOn) {

    public static final Obstacles NONE = new Obstacles(null, null);
}
