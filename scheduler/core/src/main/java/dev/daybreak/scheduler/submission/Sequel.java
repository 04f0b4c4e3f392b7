package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.decision.ResumeRule.Action;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.Remainder;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestView;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/**
 * The plan that finishes a stopped request, for {@code --continue}. It is made from the instances that the request
 * covered and not from its task names, since a glob may match other tasks by now.
 */
record Sequel(RequestView stopped, Remainder remainder, RequestPlan plan) {
    private static final int NAMES_SHOWN = 3;

    /** @throws RefusedException if the project can no longer run what the request asked for */
    static Sequel of(Project project, RequestView stopped, boolean outdated, StateQueries queries) {
        Remainder remainder = queries.resumes().remainder(project, stopped, outdated);
        Set<InstanceKey> keys = remainder.actions().keySet();
        Instant asked =
                queries.requests().find(stopped.firstId()).orElse(stopped).createdAt();
        LocalDate unfinishedDay = Bizdates.at(asked, project.config().timezone());
        keys.stream()
                .collect(groupingBy(key -> InstanceKey.daily(key.task(), key.bizdate()), TreeMap::new, toSet()))
                .forEach((day, times) -> {
                    Task task = project.find(day.task())
                            .orElseThrow(() -> new RefusedException(
                                    stopped.name() + " needs " + day.task() + ", which has errors; mend them first"));
                    if (times.stream().anyMatch(key -> remainder.actions().get(key) != Action.KEEP)) {
                        requireSameTimes(stopped, task, day.bizdate(), times, unfinishedDay);
                    }
                });
        return new Sequel(
                stopped,
                remainder,
                Planner.plan(project, keys, stopped.request().params()));
    }

    Set<InstanceKey> kept() {
        return remainder.toBe(Action.KEEP);
    }

    /** Warns where the result will differ from that of an uninterrupted request, or will undo somebody's work. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!remainder.removed().isEmpty()) {
            warnings.add("leaving out " + Wording.list(List.copyOf(remainder.removed()), NAMES_SHOWN)
                    + ", which the project no longer has");
        }
        if (!remainder.overruled().isEmpty()) {
            warnings.add("it replaces what has since been computed with another script or other values: "
                    + Wording.list(List.copyOf(remainder.overruled()), NAMES_SHOWN));
        }
        if (!remainder.keptOutdated().isEmpty()) {
            warnings.add("it keeps " + Wording.count(remainder.keptOutdated().size(), "outdated instance")
                    + " that it had finished, from " + remainder.keptOutdated().first() + " on, which `"
                    + ShellWords.daybreak(stopped.request().forOutdated().arguments())
                    + "` would rerun");
        }
        return warnings;
    }

    /**
     * Refuses to go on if a task no longer has the times that the request covered. If an hourly task has become daily,
     * each of its hours would run as a whole day. If a daily task has become hourly, its one instance would compute
     * only an hour.
     *
     * @param unfinishedDay the first bizdate of which the request may have left out hours, because they had not come
     */
    private static void requireSameTimes(
            RequestView stopped, Task task, LocalDate bizdate, Set<InstanceKey> times, LocalDate unfinishedDay) {
        Request request = stopped.request();
        if (bizdate.isAfter(request.to()) || !request.only().isEmpty()) {
            return;
        }
        Set<InstanceKey> now =
                task.occurrences(bizdate).stream().map(Occurrence::key).collect(toSet());
        boolean wasDaily = request.at().isEmpty()
                && bizdate.isBefore(unfinishedDay)
                && times.equals(Set.of(InstanceKey.daily(task.name(), bizdate)));
        if (wasDaily ? !now.equals(times) : !now.containsAll(times)) {
            throw new RefusedException(task.name() + " now runs " + task.schedule()
                    + ", so it no longer has the times that " + stopped.name() + " asked for. Start it again: "
                    + ShellWords.daybreak(request.arguments()));
        }
    }
}
