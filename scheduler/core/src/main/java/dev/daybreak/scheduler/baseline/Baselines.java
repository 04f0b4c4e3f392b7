package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.BaselineConfig;
import dev.daybreak.scheduler.query.Past;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells whether a day's baselines will be met, and which are still open. It only reads the state, so it works without a
 * server.
 */
public record Baselines(StateQueries queries) {

    /**
     * Returns the day's forecasts, in order of their committed times. A baseline is left out on its tasks' off days,
     * and on dates that only runs and backfills have dealt with.
     */
    public List<BaselineForecast> on(Project project, LocalDate bizdate) {
        if (project.config().baselines().isEmpty()) {
            return List.of();
        }
        // An instance that ended between two queries would look neither queued nor done.
        return queries.inOneSnapshot(snapshot -> new BaselineDay(snapshot, project, bizdate).forecasts());
    }

    /** The baselines that are still open: today's, and yesterday's if they are committed for today. Nothing is predicted. */
    public List<Deadline> deadlines(Project project) {
        LocalDate today =
                Bizdates.at(queries.clock().instant(), project.config().timezone());
        List<Deadline> deadlines = new ArrayList<>();
        for (LocalDate bizdate : List.of(today.minusDays(1), today)) {
            List<BaselineConfig> due = project.config().baselines().stream()
                    .filter(baseline ->
                            baseline.committedFor(bizdate).toLocalDate().isAfter(today))
                    .toList();
            deadlines.addAll(due.isEmpty() ? List.of() : open(project, due, bizdate));
        }
        return deadlines;
    }

    private List<Deadline> open(Project project, List<BaselineConfig> baselines, LocalDate bizdate) {
        List<String> tasks = baselines.stream()
                .flatMap(baseline -> project.members(baseline).stream())
                .toList();
        Map<InstanceKey, Past> past = queries.baselines().past(tasks, bizdate);
        List<Deadline> open = new ArrayList<>();
        for (BaselineConfig baseline : baselines) {
            Commitment commitment = Commitment.of(project, baseline, bizdate);
            Set<Long> owed = commitment.instances().stream()
                    .map(past::get)
                    .filter(instance -> instance != null && instance.delivery().isEmpty())
                    .map(Past::instanceId)
                    .collect(Collectors.toSet());
            if (!owed.isEmpty()) {
                open.add(new Deadline(baseline.name(), commitment.at(), baseline.priority(), owed));
            }
        }
        return open;
    }
}
