package dev.daybreak.scheduler.overview;

import java.time.LocalDate;
import java.util.List;

/**
 * An instance that cannot start yet.
 *
 * @param awaited the ids of the instances that have to succeed first
 */
public record Waiter(long id, LocalDate bizdate, List<Long> awaited) {}
