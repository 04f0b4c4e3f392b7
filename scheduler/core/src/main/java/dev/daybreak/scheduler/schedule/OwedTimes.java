package dev.daybreak.scheduler.schedule;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.ProjectConfig.CatchUp;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.decision.CatchUpRule;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out which instances the schedule has yet to queue: each task's times from its watermark to the end of today,
 * less the missed times that {@code catch_up} leaves out. A watermark is the time up to which the schedule has dealt
 * with a task. The calculation is pure, and {@link Reconciler} stores its result.
 */
final class OwedTimes {
    /** A long catch-up is queued in parts of about this many instances. */
    static final int MOST_AT_ONCE = 20_000;

    /** A task that runs very often has only so many instances queued ahead of their time. */
    private static final int MOST_AHEAD = 100;

    private final Collection<Task> tasks;
    private final ProjectConfig config;
    private final Map<String, Instant> watermarks;
    private final Instant now;
    private final LocalDate today;
    private final Set<InstanceKey> owed = new HashSet<>();
    private Instant completeUpTo;
    private Instant replanAt;

    OwedTimes(Collection<Task> tasks, ProjectConfig config, Map<String, Instant> watermarks, Instant now) {
        this.tasks = tasks.stream().filter(task -> !task.schedule().isManual()).toList();
        this.config = config;
        this.watermarks = watermarks;
        this.now = now;
        this.today = Bizdates.at(now, config.timezone());
        this.completeUpTo = now;
        this.replanAt = startOf(today.plusDays(1));
        if (config.catchUp() == CatchUp.ALL) {
            collectSince(Instant.MIN, earliestOwedDate());
        } else {
            Instant missedUpTo = now.minus(CatchUpRule.MISSED_AFTER);
            collectSince(missedUpTo, Bizdates.at(missedUpTo, config.timezone()));
        }
        if (config.catchUp() == CatchUp.LATEST) {
            this.tasks.forEach(task -> latestDue(task).ifPresent(owed::add));
        }
    }

    Set<InstanceKey> keys() {
        return owed;
    }

    /** Where the watermarks may move once the keys are stored. Before now only while a long catch-up goes on. */
    Instant completeUpTo() {
        return completeUpTo;
    }

    /** When more will be owed. */
    Instant replanAt() {
        return replanAt;
    }

    /** Whether the schedule has yet to deal with this time of the task. */
    boolean liesAhead(Task task, Occurrence occurrence) {
        return !task.schedule().isManual()
                && !occurrence.key().bizdate().isBefore(firstDate(task))
                && due(occurrence).isAfter(watermarks.getOrDefault(task.name(), Instant.MIN));
    }

    private void collectSince(Instant after, LocalDate from) {
        for (LocalDate date = from; !date.isAfter(today); date = date.plusDays(1)) {
            if (owed.size() >= MOST_AT_ONCE && config.catchUp() == CatchUp.ALL) {
                completeUpTo = startOf(date).minusMillis(1);
                replanAt = now;
                return;
            }
            for (Task task : tasks) {
                if (!date.isBefore(firstDate(task))) {
                    collect(task, date, after);
                }
            }
        }
    }

    private void collect(Task task, LocalDate date, Instant after) {
        List<Instant> ahead = new ArrayList<>();
        for (Occurrence occurrence : task.occurrences(date)) {
            Instant due = due(occurrence);
            if (ahead.size() == MOST_AHEAD) {
                replanAt = Collections.min(List.of(replanAt, ahead.get(MOST_AHEAD / 2)));
                return;
            }
            if (due.isAfter(after) && liesAhead(task, occurrence)) {
                owed.add(occurrence.key());
                if (due.isAfter(now)) {
                    ahead.add(due);
                }
            }
        }
    }

    private Optional<InstanceKey> latestDue(Task task) {
        for (LocalDate date = today; !date.isBefore(firstDate(task)); date = date.minusDays(1)) {
            Optional<Occurrence> latest = task.occurrences(date).stream()
                    .filter(occurrence ->
                            !occurrence.skipped() && !due(occurrence).isAfter(now))
                    .reduce((earlier, later) -> later);
            if (latest.isPresent()) {
                return latest.filter(occurrence -> liesAhead(task, occurrence)).map(Occurrence::key);
            }
        }
        return Optional.empty();
    }

    private LocalDate earliestOwedDate() {
        return tasks.stream().map(this::firstDate).min(LocalDate::compareTo).orElse(today);
    }

    private LocalDate firstDate(Task task) {
        Instant watermark = watermarks.get(task.name());
        if (watermark == null) {
            return config.start().orElse(today);
        }
        // A time that a clock change pushed past midnight belongs to the day before.
        LocalDate reached = Bizdates.at(watermark, config.timezone()).minusDays(1);
        return config.start().filter(reached::isBefore).orElse(reached);
    }

    private Instant startOf(LocalDate bizdate) {
        return bizdate.plusDays(1).atStartOfDay(config.timezone()).toInstant();
    }

    private Instant due(Occurrence occurrence) {
        return occurrence.dueAt(config.timezone());
    }
}
