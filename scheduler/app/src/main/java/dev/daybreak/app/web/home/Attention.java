package dev.daybreak.app.web.home;

import com.google.common.collect.Sets;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.Trouble;
import dev.daybreak.scheduler.triage.Cause;
import dev.daybreak.sql.problem.Problem;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The home page's list of what needs a person. An instance that only waits behind a cause is counted with that cause,
 * and is not listed itself.
 *
 * @param causes all of them, the one that matters most first
 * @param paused the paused tasks that no cause tells of, since none of their instances waits
 * @param undelivered how many alerts a channel has failed to deliver
 */
public record Attention(
        List<CauseRow> causes,
        List<Problem> projectErrors,
        List<String> paused,
        List<InstanceKey> stale,
        int undelivered) {
    private static final int MOST_LISTED = 10;
    private static final int MOST_NAMED = 20;

    static Attention of(Backend backend, LocalDate shown, Set<String> paused) {
        Project project = backend.project();
        List<Cause> causes = backend.triage().causes(shown);
        Set<String> told = causes.stream()
                .filter(cause -> cause.kind() == Trouble.Kind.PAUSED)
                .flatMap(cause -> cause.tasks().stream())
                .collect(Collectors.toSet());
        return new Attention(
                causes.stream()
                        .map(cause -> new CauseRow(cause, project, shown))
                        .toList(),
                backend.scheduler().projectErrors(),
                Sets.difference(paused, told).stream().sorted().toList(),
                backend.overview().stale(),
                backend.alerts().countInTrouble());
    }

    public List<CauseRow> listed() {
        return causes.subList(0, Math.min(causes.size(), MOST_LISTED));
    }

    /** As {@code /metrics} counts them. */
    public int failedOrBlocked() {
        return causes.stream()
                .filter(row -> row.cause().kind().hasEnded())
                .mapToInt(CauseRow::size)
                .sum();
    }

    public boolean isEmpty() {
        return Stream.of(causes, projectErrors, paused, stale).allMatch(List::isEmpty) && undelivered == 0;
    }

    /** The backfill form for the stale instances' tasks and dates, which leaves alone what is up to date. */
    public String refreshStale() {
        List<String> tasks = stale.stream().map(InstanceKey::task).distinct().toList();
        String form = Links.with(
                "/backfills/new?resume=true&downstream=true",
                "task",
                tasks.size() > MOST_NAMED ? "" : String.join(",", tasks));
        return Links.with(
                Links.with(form, "from", stale.get(stale.size() - 1).bizdate()),
                "to",
                stale.get(0).bizdate());
    }
}
