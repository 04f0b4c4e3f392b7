package dev.daybreak.scheduler.query;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * A queued or running instance, with what is needed to predict when it will finish.
 *
 * @param notBefore its scheduled time, or the end of its retry delay
 * @param halted whether it is paused, or waits for an input that nobody has asked for
 * @param usual the task's median time to succeed; empty if it has not succeeded lately
 * @param needs the instances that have yet to succeed before it starts; if one of them is not queued or running, it
 *     never starts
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
