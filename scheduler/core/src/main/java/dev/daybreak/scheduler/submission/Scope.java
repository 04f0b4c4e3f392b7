package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.Timing;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.SameDay;
import dev.daybreak.project.order.Selection;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The instances that a request's tasks, dates and options select. Those whose time has not come are left out, with
 * whatever depends on them, unless the request has {@code --early}.
 *
 * @param notYet the instances that are left out for that reason
 */
record Scope(List<InstanceKey> instances, SortedSet<InstanceKey> notYet) {
    static Scope of(Project project, Request request, Instant now) {
        var selection = new Selection(
                request.tasks(), request.has(Request.Flag.UPSTREAM), request.has(Request.Flag.DOWNSTREAM));
        List<InstanceKey> all = request.only().isEmpty()
                ? Planner.instances(project, selection, request.from(), request.to())
                : request.only();
        List<InstanceKey> asked =
                request.at().map(time -> at(project, request, all, time)).orElse(all);
        SortedSet<InstanceKey> notYet = new TreeSet<>();
        if (!request.has(Request.Flag.EARLY)) {
            ZoneId zone = project.config().timezone();
            LocalDate yesterday = Bizdates.at(now, zone);
            // A daily task waits for all of a parent's hours, also for those that were not asked for.
            List<InstanceKey> recent = all.stream()
                    .filter(key -> !key.bizdate().isBefore(yesterday))
                    .toList();
            List<InstanceKey> ahead = recent.stream()
                    .filter(key -> Timing.of(project.task(key.task()).schedule(), key, now, zone) == Timing.AHEAD)
                    .toList();
            notYet.addAll(withDescendants(project, ahead, recent));
            notYet.retainAll(Set.copyOf(asked));
        }
        var scope =
                new Scope(asked.stream().filter(key -> !notYet.contains(key)).toList(), notYet);
        if (scope.instances.isEmpty() && !notYet.isEmpty()) {
            Refusal refusal =
                    early("the time of " + notYet.first() + " has not come", "To run it all the same", request);
            throw new DaybreakException(ErrorCode.USAGE, refusal.inOneLine(), refusal.thrown());
        }
        return scope;
    }

    Optional<Refusal> warning(Request request) {
        return notYet.isEmpty()
                ? Optional.empty()
                : Optional.of(early(
                        "leaving out " + Wording.count(notYet.size(), "instance")
                                + " whose time, or a parent's, has not come, from " + notYet.first() + " on",
                        "To run those too",
                        request));
    }

    private static Refusal early(String reason, String purpose, Request request) {
        return Refusal.of(reason, List.of(new Remedy.Run(purpose, request.with(Request.Flag.EARLY))));
    }

    /** The named tasks' instances at one time, with those that they depend on, or that depend on them, if asked. */
    private static List<InstanceKey> at(Project project, Request request, List<InstanceKey> all, LocalTime time) {
        Set<String> named = new Selection(request.tasks(), false, false).resolve(project);
        List<InstanceKey> chosen = all.stream()
                .filter(key ->
                        named.contains(key.task()) && isAt(project.task(key.task()), key, time, named.size() == 1))
                .toList();
        // A glob may well match tasks that have other times, but a task that is named outright must not be left out.
        for (String task : named) {
            if ((named.size() == 1 || request.tasks().contains(task))
                    && chosen.stream().noneMatch(key -> key.task().equals(task))) {
                throw noSuchTime(project.task(task), request.from(), time);
            }
        }
        if (chosen.isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    "no instance of " + Wording.list(List.copyOf(named), 3) + " is scheduled at " + time);
        }
        var day = new SameDay(project, all, request.params());
        Set<InstanceKey> wanted = new HashSet<>(chosen);
        if (request.has(Request.Flag.UPSTREAM)) {
            wanted.addAll(day.withAncestors(chosen));
        }
        if (request.has(Request.Flag.DOWNSTREAM)) {
            wanted.addAll(day.withDescendants(chosen));
        }
        return all.stream().filter(wanted::contains).toList();
    }

    /**
     * Whether an instance is the one meant by a time of day. A daily task that is named alone also matches its key's
     * slot, which is midnight, so that a link can name any instance by its slot.
     */
    private static boolean isAt(Task task, InstanceKey key, LocalTime time, boolean alone) {
        return (alone && key.slot().equals(time))
                || task.schedule().scheduledTime(key).toLocalTime().equals(time);
    }

    private static DaybreakException noSuchTime(Task task, LocalDate bizdate, LocalTime time) {
        NavigableSet<LocalTime> times = new TreeSet<>(task.schedule().timesOn(bizdate.plusDays(1)));
        List<String> nearest = Stream.of(times.lower(time), times.higher(time))
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .toList();
        return new DaybreakException(
                ErrorCode.USAGE,
                "no instance of " + task.name() + " is scheduled at " + time + ": it runs " + task.schedule()
                        + (nearest.isEmpty()
                                ? ", and not for " + Bizdates.format(bizdate)
                                : ". Did you mean " + String.join(" or ", nearest) + "?"));
    }

    private static Set<InstanceKey> withDescendants(Project project, List<InstanceKey> start, List<InstanceKey> among) {
        Set<InstanceKey> reached = new HashSet<>(start);
        if (!start.isEmpty()) {
            Map<String, List<InstanceKey>> byTask = among.stream().collect(groupingBy(InstanceKey::task));
            for (String task : project.graph().order()) {
                for (InstanceKey key : byTask.getOrDefault(task, List.of())) {
                    if (!reached.contains(key)
                            && Planner.parents(project, key).stream().anyMatch(reached::contains)) {
                        reached.add(key);
                    }
                }
            }
        }
        return reached;
    }
}
