package dev.daybreak.scheduler.trial;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Ordering;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.Dating;
import dev.daybreak.project.graph.TaskGraph;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.Selection;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.trial.TrialReport.State;
import dev.daybreak.scheduler.trial.TrialReport.Tried;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The instances that a trial may have to run: the chosen ones, and all that an edit to those could affect.
 *
 * @param cutOff the tasks that read a table which an edited script no longer writes, and the tasks that follow from
 *     those
 * @param chosen the instances that run whether or not their input differs
 * @param leftOut the tasks that were asked for, have changed or follow from those, and yet have no instance to try
 */
record TrialPlan(
        List<InstanceKey> keys,
        Set<String> cutOff,
        Set<InstanceKey> chosen,
        Range<LocalDate> dates,
        List<Tried> leftOut) {

    /** @param formerNames maps each renamed task's present name to the former one, which it has in {@code project} */
    static TrialPlan of(
            TrialRequest request, Project project, Map<String, String> formerNames, Edits edits, StateQueries queries) {
        boolean byName = request.all() || !request.tasks().isEmpty();
        Set<String> asked = byName
                ? formerly(matching(request), formerNames)
                : namesOf(project, task -> edits.isEdited(task) || edits.isUntried(task));
        Set<String> first = request.emptySources() ? asked : onRealData(request, project, formerNames, edits);
        Range<LocalDate> dates = request.dates()
                .orElseGet(() -> Range.singleton(latestPublished(project, first, request.all(), queries)));
        List<InstanceKey> keys = Stream.concat(
                        Planner.instances(project, Selection.ALL, dates.lowerEndpoint(), dates.upperEndpoint())
                                .stream(),
                        project.tasks().stream()
                                .filter(task -> task.schedule().isManual())
                                .filter(task -> request.emptySources() || first.contains(task.name()))
                                .flatMap(task -> Planner.instances(
                                        project,
                                        Selection.of(task.name()),
                                        dates.lowerEndpoint(),
                                        dates.upperEndpoint())
                                        .stream()))
                .toList();
        Set<InstanceKey> chosen = keys.stream()
                .filter(key -> byName
                        ? first.contains(key.task())
                        : edits.isEdited(key) || edits.isUntried(project.task(key.task())))
                .collect(toSet());
        // No edge is left to put the readers of an abandoned table after its former writer, so they go last.
        Set<String> cutOff = reachedFrom(
                project,
                chosen.stream()
                        .filter(edits::isEdited)
                        .flatMap(key -> edits.abandonedBy(key).stream())
                        .flatMap(table -> project.graph().readers(table).stream())
                        .collect(toSet()));
        Set<String> reached = Sets.union(
                cutOff,
                reachedFrom(project, chosen.stream().map(InstanceKey::task).collect(toSet())));
        List<InstanceKey> planned =
                keys.stream().filter(key -> reached.contains(key.task())).toList();
        return new TrialPlan(
                planned,
                cutOff,
                chosen,
                dates,
                request.emptySources() ? List.of() : leftOut(project, Sets.union(asked, reached), first, dates));
    }

    static boolean isDue(Task task, LocalDate bizdate) {
        return !task.occurrences(bizdate).get(0).skipped();
    }

    /** In the order of a run. */
    List<PlannedInstance> instances(Project project, Map<String, String> params) {
        return Planner.plan(project, keys, params).instances().stream()
                .filter(planned -> !planned.occurrence().skipped())
                .sorted(Comparator.comparing(
                                (PlannedInstance planned) -> planned.key().bizdate())
                        .thenComparing(planned -> cutOff.contains(planned.key().task())))
                .toList();
    }

    /**
     * In a given order of tasks, for a project that may have cycles, and so cannot be planned. A task that is due on none
     * of the dates is given the first, so that every script gets a verdict.
     */
    List<InstanceKey> inOrder(Project project, List<String> tasks) {
        Ordering<String> byTask = Ordering.explicit(tasks);
        return keys.stream()
                .filter(key -> isDue(project.task(key.task()), key.bizdate())
                        || (key.bizdate().equals(dates.lowerEndpoint()) && isNeverDue(project.task(key.task()), dates)))
                .sorted(Comparator.comparing(InstanceKey::bizdate).thenComparing(InstanceKey::task, byTask))
                .toList();
    }

    /** Unlike a {@link Selection}, this takes the manual tasks that a glob or {@code --all} fits. */
    private static List<String> matching(TrialRequest request) {
        Project edited = request.edited().project();
        Stream<Task> tasks = request.all()
                ? edited.tasks().stream()
                : request.tasks().stream().flatMap(name -> edited.matching(name).stream());
        return tasks.map(Task::name).toList();
    }

    /**
     * Returns the tasks to start from on real data, where a manual task is tried only if it is named itself or is known
     * to have changed.
     */
    private static Set<String> onRealData(
            TrialRequest request, Project project, Map<String, String> formerNames, Edits edits) {
        return request.all() || !request.tasks().isEmpty()
                ? formerly(
                        new Selection(request.tasks(), false, false)
                                .resolve(request.edited().project()),
                        formerNames)
                : namesOf(project, edits::isEdited);
    }

    private static Set<String> formerly(Collection<String> tasks, Map<String, String> formerNames) {
        return tasks.stream().map(name -> formerNames.getOrDefault(name, name)).collect(toSet());
    }

    private static Set<String> namesOf(Project project, Predicate<Task> wanted) {
        return project.tasks().stream().filter(wanted).map(Task::name).collect(toSet());
    }

    private static List<Tried> leftOut(
            Project project, Set<String> concerned, Set<String> first, Range<LocalDate> dates) {
        List<Tried> leftOut = new ArrayList<>();
        for (String name : new TreeSet<>(concerned)) {
            Task task = project.task(name);
            InstanceKey key = InstanceKey.daily(name, dates.upperEndpoint());
            if (task.schedule().isManual() && !first.contains(name)) {
                leftOut.add(new Tried(key, State.NOT_RUN, "it is manual; name it to try it"));
            } else if (isNeverDue(task, dates)) {
                String hint = task.schedule()
                        .previous(key)
                        .map(due -> "; try it with --bizdate " + Bizdates.format(due.bizdate()))
                        .orElse("");
                leftOut.add(new Tried(key, State.NOT_RUN, "it is not due, as it runs " + task.schedule() + hint));
            }
        }
        return leftOut;
    }

    private static boolean isNeverDue(Task task, Range<LocalDate> dates) {
        return days(dates).noneMatch(day -> isDue(task, day));
    }

    private static Stream<LocalDate> days(Range<LocalDate> dates) {
        return dates.lowerEndpoint().datesUntil(dates.upperEndpoint().plusDays(1));
    }

    /** Besides its descendants, a task reaches those that read its tables by a cut edge, or add to them. */
    private static Set<String> reachedFrom(Project project, Set<String> tasks) {
        TaskGraph graph = project.graph();
        var dating = new Dating(project);
        Set<String> reached = new HashSet<>(tasks);
        Deque<String> unvisited = new ArrayDeque<>(tasks);
        while (!unvisited.isEmpty()) {
            Task task = project.task(unvisited.pop());
            Stream<String> users = task.tables().with(Role.WRITTEN).stream()
                    .flatMap(table -> Stream.concat(
                            graph.readers(table).stream(),
                            graph.writers(table).stream()
                                    .filter(other -> dating.accumulates(project.task(other), table)
                                            || project.task(other).tables().has(table, Role.READ_BACK))));
            Stream.concat(graph.children(task.name()).stream(), users)
                    .filter(reached::add)
                    .forEach(unvisited::push);
        }
        return reached;
    }

    /** The latest date that all the tasks have published. A new task goes by its parents. */
    private static LocalDate latestPublished(Project project, Set<String> tasks, boolean all, StateQueries queries) {
        Function<Collection<String>, Stream<LocalDate>> latest = names -> names.stream()
                .flatMap(name -> queries.scripts().latest(name).stream())
                .map(computed -> computed.key().bizdate());
        return latest.apply(all ? Set.of() : tasks)
                .min(Comparator.naturalOrder())
                .or(() ->
                        latest.apply(all ? Set.of() : parentsOf(project, tasks)).min(Comparator.naturalOrder()))
                .or(() -> latest.apply(project.graph().order()).max(Comparator.naturalOrder()))
                .orElseGet(() ->
                        Bizdates.at(queries.clock().instant(), project.config().timezone()));
    }

    private static Set<String> parentsOf(Project project, Set<String> tasks) {
        return tasks.stream()
                .flatMap(task -> project.graph().parents(task).stream())
                .collect(toSet());
    }
}
