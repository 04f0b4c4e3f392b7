package dev.daybreak.app.web.home;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Table;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.app.web.page.Times;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The home page's grid of statuses, with a row for each task, parents first, and a column for each bizdate. Dates
 * without any instance are passed over, so that an old backfill stays in sight.
 */
public record Grid(
        Filter filter,
        List<String> owners,
        List<LocalDate> dates,
        Paging<Task> tasks,
        Set<String> paused,
        Table<String, LocalDate, Tally> tallies) {
    private static final int COLUMNS = 28;
    private static final int ROWS = 50;

    /** @param search words that a task's name, path or outputs must all hold */
    public record Filter(String search, Optional<Status> status, String owner) {
        boolean accepts(Task task) {
            String text = (task.name() + " " + task.path() + " " + task.tables().outputs()).toLowerCase(Locale.ROOT);
            return Splitter.on(' ')
                            .splitToStream(search.toLowerCase(Locale.ROOT))
                            .allMatch(text::contains)
                    && (owner.isEmpty() || task.options().owners().contains(owner));
        }
    }

    static Grid of(Backend backend, LocalDate last, Set<String> paused, Parameters given) {
        Project project = backend.project();
        var filter = new Filter(
                given.text("q").orElse(""),
                given.choice("status", Status.class),
                given.text("owner").orElse(""));
        List<LocalDate> dates = new ArrayList<>(backend.overview().bizdatesUpTo(last.minusDays(1), COLUMNS - 1));
        dates.add(last);
        while (dates.size() < COLUMNS) {
            dates.add(0, dates.get(0).minusDays(1));
        }
        Optional<Set<String>> withStatus =
                filter.status().map(status -> backend.overview().tasksWith(status, dates));
        List<Task> matching = project.graph().order().stream()
                .filter(name -> withStatus.map(names -> names.contains(name)).orElse(true))
                .map(project::task)
                .filter(filter::accepts)
                .toList();
        Paging<Task> tasks = Paging.of(matching, ROWS, given);
        List<String> owners = project.tasks().stream()
                .flatMap(task -> task.options().owners().stream())
                .distinct()
                .sorted()
                .toList();
        return new Grid(
                filter,
                owners,
                dates,
                tasks,
                paused,
                backend.overview()
                        .tallies(tasks.items().stream().map(Task::name).toList(), dates));
    }

    public Tally at(Task task, LocalDate date) {
        return requireNonNullElse(tallies.get(task.name(), date), Tally.EMPTY);
    }

    /** Whether dates are left out just before this column. */
    public boolean followsGap(LocalDate date) {
        return !date.equals(dates.get(0)) && !dates.contains(date.minusDays(1));
    }

    /** The month over its first column, with the year if that is not the last column's; otherwise empty. */
    public String monthOver(LocalDate date) {
        int column = dates.indexOf(date);
        if (column > 0 && YearMonth.from(dates.get(column - 1)).equals(YearMonth.from(date))) {
            return "";
        }
        boolean roomForYear =
                dates.contains(date.plusDays(1)) && date.plusDays(1).getMonth() == date.getMonth();
        return Times.month(date)
                + (roomForYear && date.getYear() != dates.get(dates.size() - 1).getYear() ? " " + date.getYear() : "");
    }

    /** {@code Failed}, or for a day with several instances {@code 1 failed, 23 succeeded}. */
    public static String describe(Tally tally) {
        return tally.total() == 1
                ? Mark.of(tally).label()
                : tally.counts().entrySet().stream()
                        .map(entry -> entry.getValue() + " "
                                + Mark.of(entry.getKey()).label().toLowerCase(Locale.ROOT))
                        .collect(joining(", "));
    }
}
