package dev.daybreak.scheduler.node;

import java.time.Instant;
import java.util.Optional;

/**
 * One Daybreak process.
 *
 * @param name as {@code pid@host}
 * @param serves whether it is a server, and so runs the schedule
 * @param hindrance why it starts nothing at present, such as a full disk
 */
public record NodeView(
        long id, String name, boolean serves, Instant startedAt, int slots, Optional<String> hindrance) {}
