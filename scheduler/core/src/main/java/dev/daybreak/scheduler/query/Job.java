package dev.daybreak.scheduler.query;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * An instance that is queued or running.
 *
 * @param notBefore its scheduled time, or the end of its retry delay
 * @param halted whether it is paused, or waits for an input that nobody has asked for
 * @param usual empty if its task has not succeeded lately
 * @param needs the instances that have yet to succeed before it starts; one that is no job never will
 * @param after the instances that only have to go first, if they run at all
 */
public record Job(
        InstanceKey key,
        int priority,
        Instant notBefore,
        Optional<Instant> runningSince,
        boolean halted,
        Optional<Duration> usual,
        Set<InstanceKey> needs,
        Set<InstanceKey> after) {

    public Job {
        needs = Set.copyOf(needs);
        after = Set.copyOf(after);
    }
}
