package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;

/**
 * The right of one attempt to run an instance and store the result. It lasts while {@code attemptId} is the instance's
 * running attempt. Once anybody has ended that attempt, the holder can change nothing more, so a process that was taken
 * for dead cannot publish over its successor.
 *
 * @param number which of the instance's attempts this is
 * @param failures how many of this request's attempts have failed before
 * @param losses how many have ended through no fault of the task
 * @param alone whether the process starts nothing beside this attempt, because the instance may be what crashed a
 *     process or used up its memory
 */
public record Lease(
        long attemptId, int number, QueuedWork work, int failures, int losses, boolean alone, Instant startedAt) {

    public InstanceKey key() {
        return work.key();
    }
}
