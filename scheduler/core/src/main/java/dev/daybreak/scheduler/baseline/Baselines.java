package dev.daybreak.scheduler.baseline;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.LocalDate;
import java.util.List;

/** Tells how a day's baselines stand. It only reads, and needs no server. */
public record Baselines(StateQueries queries) {

    /**
     * By committed time. A baseline is left out on its tasks' off days, and on dates that only runs and backfills have
     * dealt with.
     */
    public List<BaselineForecast> on(Project project, LocalDate bizdate) {
        if (project.config().baselines().isEmpty()) {
            return List.of();
        }
        // An instance that ended between two queries would look neither queued nor done.
        return queries.inOneSnapshot(snapshot -> new BaselineDay(snapshot, project, bizdate).forecasts());
    }
}
