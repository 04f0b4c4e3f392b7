package dev.daybreak.app.web.table.freshness;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Whether a table is up to date, meaning that it has the rows of the latest run that each writer's schedule has called
 * for.
 *
 * @param standings one for each writer, or for each source of a view; the one that decides comes first
 * @param held the instances whose rows for the table a check holds back
 * @param gaps the writers' other instances that failed or are stale, the latest first
 */
public record Freshness(
        List<Standing> standings, Optional<Latest> latest, List<InstanceKey> held, List<InstanceKey> gaps) {

    /** @param what a bizdate, with its time if the day has several; for a table that no task writes, a partition */
    public record Latest(String what, Instant publishedAt) {}

    public Standing verdict() {
        return standings.get(0);
    }
}
