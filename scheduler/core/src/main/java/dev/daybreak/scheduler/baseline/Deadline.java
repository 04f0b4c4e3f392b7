package dev.daybreak.scheduler.baseline;

import java.time.Instant;
import java.util.Set;

/**
 * A baseline that has yet to be met on one bizdate.
 *
 * @param owed the ids of its own tasks' instances that have yet to finish
 */
public record Deadline(String baseline, Instant committedAt, int priority, Set<Long> owed) {}
