package dev.daybreak.scheduler.decision;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig.CatchUp;
import dev.daybreak.scheduler.instance.ScheduledWork;
import dev.daybreak.sql.format.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Applies the project's {@code catch_up} policy, which says whether scheduled times that were missed still run. Times
 * are missed while no server is running or while a task is paused, and the same rule serves both cases.
 */
public final class CatchUpRule {
    /** A time is missed once it is this late, so a quick restart loses nothing under any policy. */
    public static final Duration MISSED_AFTER = Duration.ofMinutes(1);

    /** A pause of one task that ends now. */
    public record Pause(String task, Instant from, Instant until) {}

    private CatchUpRule() {}

    public static String reasonForSkipping(CatchUp policy) {
        return "its time was missed, and catch_up is " + EnumNames.lower(policy);
    }

    /**
     * Adds the missed parents of the instances that run, at any depth: no policy lets a task run without its input.
     *
     * @param parents the instances of other tasks that one needs
     */
    public static Set<InstanceKey> withParents(
            Collection<InstanceKey> running,
            Function<InstanceKey, List<InstanceKey>> parents,
            Predicate<InstanceKey> owed) {
        Set<InstanceKey> all = new HashSet<>(running);
        Deque<InstanceKey> unvisited = new ArrayDeque<>(running);
        while (!unvisited.isEmpty()) {
            for (InstanceKey parent : parents.apply(unvisited.pop())) {
                if (!all.contains(parent) && owed.test(parent)) {
                    all.add(parent);
                    unvisited.push(parent);
                }
            }
        }
        return all;
    }

    /**
     * The times that a task and its descendants missed during a pause, and that are not caught up.
     *
     * @param open the schedule's open work, parents first
     * @param parents the instances of other tasks that one needs
     */
    public static List<ScheduledWork> skippedAfter(
            Pause pause, CatchUp policy, List<ScheduledWork> open, Function<InstanceKey, List<InstanceKey>> parents) {
        if (policy == CatchUp.ALL) {
            return List.of();
        }
        Instant missedUpTo = pause.until().minus(MISSED_AFTER);
        Set<InstanceKey> heldUp = new HashSet<>();
        Set<InstanceKey> missed = new HashSet<>();
        Map<String, InstanceKey> latestDue = new HashMap<>();
        for (ScheduledWork work : open) {
            InstanceKey key = work.key();
            if (key.task().equals(pause.task())
                    ? work.scheduledAt().isAfter(pause.from())
                    : parents.apply(key).stream().anyMatch(heldUp::contains)) {
                heldUp.add(key);
                if (!work.scheduledAt().isAfter(missedUpTo)) {
                    missed.add(key);
                }
            }
            if (!work.scheduledAt().isAfter(pause.until())) {
                latestDue.put(key.task(), key);
            }
        }
        if (policy == CatchUp.LATEST) {
            latestDue.values().forEach(missed::remove);
        }
        Set<InstanceKey> running = withParents(
                open.stream()
                        .map(ScheduledWork::key)
                        .filter(key -> !missed.contains(key))
                        .toList(),
                parents,
                missed::contains);
        return open.stream().filter(work -> !running.contains(work.key())).toList();
    }
}
