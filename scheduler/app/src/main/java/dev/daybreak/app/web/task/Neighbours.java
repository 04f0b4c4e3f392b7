package dev.daybreak.app.web.task;

import static java.util.Comparator.comparing;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A short list of related tasks for a page, such as a task's parents or a table's readers. Each has its status on one
 * bizdate, and only the most urgent few are shown.
 */
public record Neighbours(List<Entry> shown, int total) {
    private static final int MOST_SHOWN = 12;

    public record Entry(String task, Mark mark, String link) {}

    /** Each links to its instance of that day, if it has one. */
    static Neighbours onDay(Backend backend, Collection<String> tasks, LocalDate bizdate) {
        return of(backend, tasks, bizdate, task -> Links.day(task, bizdate));
    }

    /** Each links to its task's page. */
    public static Neighbours today(Backend backend, Collection<String> tasks) {
        return of(backend, tasks, backend.today(), Links::task);
    }

    private static Neighbours of(
            Backend backend, Collection<String> tasks, LocalDate bizdate, UnaryOperator<String> link) {
        Map<String, Tally> tallies =
                backend.overview().tallies(tasks, List.of(bizdate)).column(bizdate);
        List<Entry> shown = tasks.stream()
                .sorted(comparing(task ->
                        tallies.getOrDefault(task, Tally.EMPTY).mostUrgent().orElse(Status.SKIPPED)))
                .limit(MOST_SHOWN)
                .map(task -> new Entry(
                        task,
                        Mark.of(tallies.getOrDefault(task, Tally.EMPTY)),
                        tallies.containsKey(task) ? link.apply(task) : Links.task(task)))
                .toList();
        return new Neighbours(shown, tasks.size());
    }
}
