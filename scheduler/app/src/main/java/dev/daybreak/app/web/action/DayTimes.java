package dev.daybreak.app.web.action;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.sql.format.EnumNames;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The choice that the rerun form offers where a task has several instances in a day.
 *
 * @param offered the times to pick one from, each with a word on how it stands
 * @param picked the one that the list shows
 */
public record DayTimes(int count, SortedMap<LocalTime, String> offered, LocalTime picked, Which which) {
    /** A task may run every second, but no list of that length is of use. */
    private static final int MOST_OFFERED = 1_440;

    public enum Which {
        ONE,
        /** Those that have not succeeded, as {@code --resume} finds them. */
        UNFINISHED,
        ALL;

        /** A link gives only the command's options, from which the choice then follows. */
        static Which of(Parameters given) {
            return given.choice("times", Which.class)
                    .orElseGet(() -> given.text("at").isPresent() ? ONE : given.flag("resume") ? UNFINISHED : ALL);
        }
    }

    /** Empty if the task runs once that day. */
    static Optional<DayTimes> of(Backend backend, Task task, LocalDate bizdate, Parameters given) {
        List<Occurrence> day = task.occurrences(bizdate);
        if (day.size() == 1) {
            return Optional.empty();
        }
        SortedMap<LocalTime, String> offered = new TreeMap<>();
        day.stream().limit(MOST_OFFERED).forEach(time -> offered.put(time.key().slot(), "not run"));
        List<InstanceView> instances = backend.instances()
                .findAll(day.stream().limit(MOST_OFFERED).map(Occurrence::key).toList());
        instances.forEach(view -> offered.put(view.key().slot(), EnumNames.lower(view.state())));
        LocalTime picked = given.time("at")
                .or(() -> instances.stream()
                        .filter(view -> view.state() == InstanceState.FAILED || view.state() == InstanceState.BLOCKED)
                        .map(view -> view.key().slot())
                        .findFirst())
                .orElse(offered.firstKey());
        offered.putIfAbsent(picked, "");
        return Optional.of(new DayTimes(day.size(), offered, picked, Which.of(given)));
    }
}
