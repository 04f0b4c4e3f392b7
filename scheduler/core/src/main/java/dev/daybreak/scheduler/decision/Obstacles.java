package dev.daybreak.scheduler.decision;

import org.jspecify.annotations.Nullable;

/**
 * The earlier instances that a piece of queued work is recorded as waiting for. However many are in its way, only one
 * of each kind is recorded, and the choice is made again when that one changes. A task with thousands of parents is
 * thus not examined again each time a parent ends.
 *
 * @param stuckOn the id of an instance that has to succeed first, and will not until a person acts
 * @param waitsOn the id of an instance that goes first, and needs only time
 */
public record Obstacles(@Nullable Long stuckOn, @Nullable Long waitsOn) {

    public static final Obstacles NONE = new Obstacles(null, null);
}
