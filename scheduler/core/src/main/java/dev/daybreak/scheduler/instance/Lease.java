package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;

/**
 * The right to run an instance. It lasts while {@code attemptId} is the instance's running attempt: once that has been
 * ended, by anybody, its holder can change nothing more.
 *
 * @param number which of the instance's attempts this is
 * @param failures how many of this request's attempts have failed before
 * @param losses how many have ended through no fault of the task
 * @param alone whether its process starts nothing beside it, because it may harm its neighbours
 */
public record Lease(
        long attemptId, int number, QueuedWork work, int failures, int losses, boolean alone, Instant startedAt) {

    public InstanceKey key() {
        return work.key();
    }
}
