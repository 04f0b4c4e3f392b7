package dev.daybreak.scheduler.schedule;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.decision.CatchUpRule;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports that scheduled times passed while no server was scheduling. It raises one alert for the whole outage, whether
 * or not {@code catch_up} then runs those times.
 */
final class MissedTimes {
    private static final Logger LOG = LoggerFactory.getLogger(MissedTimes.class);
    private static final int NAMES_SHOWN = 10;

    private final StateDatabase state;
    private final Clock clock;

    MissedTimes(StateDatabase state, Clock clock) {
        this.state = state;
        this.clock = clock;
    }

    /**
     * Call this before reconciling, which overwrites the time at which the outage began. Servers that come back
     * together raise the same alert.
     */
    void report(Project project) {
        Instant now = clock.instant();
        Instant since = StateQueries.of(state, clock).lastReconciled().orElse(now);
        Instant until = now.minus(CatchUpRule.MISSED_AFTER);
        if (!since.isBefore(until)) {
            return;
        }
        NavigableSet<InstanceKey> missed = missed(project, since, until);
        if (missed.isEmpty()) {
            return;
        }
        String title = Wording.count(missed.size(), "task") + " did not start on time";
        String summary = "No server was scheduling for " + Wording.duration(Duration.between(since, now)) + ". "
                + switch (project.config().catchUp()) {
                    case ALL -> "Every missed time runs now.";
                    case LATEST -> "catch_up is latest, so only each task's latest time runs now.";
                    case NONE -> "catch_up is none, so the missed times are left out.";
                };
        LOG.warn("{}. {}", title, summary);
        new Alerter(state, clock)
                .raise(Alert.of(AlertKind.WARNING, "missed since " + since, title)
                        .summary(summary)
                        .fact("First missed", Wording.list(List.copyOf(missed), NAMES_SHOWN))
                        .build());
    }

    /** Returns each task's first time in the outage, unless the task is paused or that time was run by hand. */
    private NavigableSet<InstanceKey> missed(Project project, Instant since, Instant until) {
        StateQueries queries = StateQueries.of(state, clock);
        Set<String> paused = queries.schedule().pausedTasks();
        NavigableSet<InstanceKey> missed = new TreeSet<>();
        for (Task task : project.tasks()) {
            if (!task.schedule().isManual() && !paused.contains(task.name())) {
                firstTime(project, task, since, until).ifPresent(missed::add);
            }
        }
        queries.instances().findAll(missed).stream()
                .filter(view -> view.state() != InstanceState.WAITING)
                .forEach(view -> missed.remove(view.key()));
        return missed;
    }

    private static Optional<InstanceKey> firstTime(Project project, Task task, Instant since, Instant until) {
        ZoneId zone = project.config().timezone();
        LocalDate start = project.config().start().orElse(LocalDate.MIN);
        return Bizdates.at(since, zone)
                .datesUntil(Bizdates.at(until, zone).plusDays(1))
                .filter(date -> !date.isBefore(start))
                .flatMap(date -> task.occurrences(date).stream())
                .filter(time -> !time.skipped()
                        && time.dueAt(zone).isAfter(since)
                        && !time.dueAt(zone).isAfter(until))
                .map(Occurrence::key)
                .findFirst();
    }
}
