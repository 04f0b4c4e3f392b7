package dev.daybreak.scheduler.triage;

import dev.daybreak.project.Project;
import dev.daybreak.scheduler.baseline.Baselines;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/**
 * Lists what needs a person, for the home page: the instances in trouble, grouped by cause ({@link Likeness}) and
 * ordered by urgency ({@link Ranking}). It only reads the state, and needs no server.
 */
public record Triage(StateQueries queries, Project project) {
    /** All causes, the one that matters most first. */
    public List<Cause> causes(LocalDate shown) {
        return queries.inOneSnapshot(snapshot -> {
            List<Trouble> troubles = snapshot.troubles().all(shown);
            return troubles.isEmpty()
                    ? List.of()
                    : Ranking.of(
                            troubles, snapshot.troubles().waiters(), new Baselines(snapshot).deadlines(project), shown);
        });
    }

    /**
     * The instances that have the cause at this moment.
     *
     * @param named the ids of those that are asked about; when empty, all
     */
    public List<Trouble> having(String causeId, LocalDate shown, Set<Long> named) {
        List<Trouble> troubles = queries.troubles().all(shown);
        return named.isEmpty()
                ? Likeness.group(troubles).getOrDefault(causeId, List.of())
                : troubles.stream()
                        .filter(trouble -> named.contains(trouble.id()) && Likeness.has(trouble, causeId))
                        .toList();
    }
}
