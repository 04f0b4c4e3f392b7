package dev.daybreak.scheduler.node;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Whether instances are being created and run, and by whom.
 *
 * @param reconciledAt when a server last made sure that every due instance exists
 * @param creating whether a server is alive and did so lately
 * @param deadLoops the background loops of this process that have died
 */
public record SchedulerHealth(
        List<NodeView> servers, Optional<Instant> reconciledAt, boolean creating, List<String> deadLoops) {

    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    public SchedulerHealth {
        servers = List.copyOf(servers);
        deadLoops = List.copyOf(deadLoops);
    }

    public static SchedulerHealth of(
            List<NodeView> servers, Optional<Instant> reconciledAt, List<String> deadLoops, Instant now) {
        boolean lately =
                reconciledAt.filter(now.minus(LONGEST_SILENCE)::isBefore).isPresent();
        return new SchedulerHealth(servers, reconciledAt, !servers.isEmpty() && lately, deadLoops);
    }

    public boolean healthy() {
        return creating && deadLoops.isEmpty() && canStartTasks();
    }

    /** False while every server is hindered, as by a full disk. */
    public boolean canStartTasks() {
        return servers.stream().anyMatch(server -> server.hindrance().isEmpty());
    }
}
