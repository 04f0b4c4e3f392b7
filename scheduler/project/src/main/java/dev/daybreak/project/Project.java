package dev.daybreak.project;

import com.google.common.base.Suppliers;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.BaselineConfig;
import dev.daybreak.project.config.Glob;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.fingerprint.Fingerprints;
import dev.daybreak.project.graph.TaskGraph;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Statement;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** One version of a project folder. Immutable, so a running request is not disturbed by edits. */
public final class Project {
    private final ProjectConfig config;
    private final Holidays holidays;
    private final String version;
    private final SortedMap<String, Task> tasks = new TreeMap<>();
    private final TaskGraph graph;
    private final List<Statement> ddl;
    private final Supplier<KnownTables> knownTables;
    private final Map<String, Integer> priorities = new HashMap<>();
    private final Map<BaselineConfig, List<String>> members = new ConcurrentHashMap<>();
    private final Map<BaselineConfig, Set<String>> feeding = new ConcurrentHashMap<>();
    private final boolean waitsForInput;
    private final Set<String> leftOut;
    private final Fingerprints fingerprints;

    /** Schemas follow from the scripts in the graph's order, so they are made from the graph. */
    Project(
            ProjectConfig config,
            Holidays holidays,
            String version,
            Collection<Task> tasks,
            List<Statement> ddl,
            Function<TaskGraph, KnownTables> knownTables) {
        this(config, holidays, version, tasks, ddl, knownTables, Set.of());
    }

    private Project(
            ProjectConfig config,
            Holidays holidays,
            String version,
            Collection<Task> tasks,
            List<Statement> ddl,
            Function<TaskGraph, KnownTables> knownTables,
            Set<String> leftOut) {
        this.config = config;
        this.holidays = holidays;
        this.version = version;
        tasks.forEach(task -> this.tasks.put(task.name(), task));
        this.graph = new TaskGraph(this.tasks.values());
        this.ddl = List.copyOf(ddl);
        this.knownTables = Suppliers.memoize(() -> knownTables.apply(graph));
        this.waitsForInput =
                tasks.stream().anyMatch(task -> !task.options().waitFor().isEmpty());
        this.leftOut = Set.copyOf(leftOut);
        this.fingerprints = new Fingerprints(config, this.tasks.values(), this.ddl);
        inheritPriorities();
    }

    /** Whether any task has a {@code wait_for}. */
    public boolean waitsForInput() {
        return waitsForInput;
    }

    public ProjectConfig config() {
        return config;
    }

    public Holidays holidays() {
        return holidays;
    }

    /** A hash of the files' contents, the same wherever the folder lies. */
    public String version() {
        return version;
    }

    /** By name. */
    public Collection<Task> tasks() {
        return Collections.unmodifiableCollection(tasks.values());
    }

    public TaskGraph graph() {
        return graph;
    }

    /** The statements of the {@code ddl/} folder. */
    public List<Statement> ddl() {
        return ddl;
    }

    public KnownTables knownTables() {
        return knownTables.get();
    }

    public Fingerprints fingerprints() {
        return fingerprints;
    }

    /** Whether the folder has no such task. One that was left out for its errors is still there. */
    public boolean lacks(String task) {
        return !tasks.containsKey(task) && !leftOut.contains(task);
    }

    public Optional<Task> find(String name) {
        return Optional.ofNullable(tasks.get(name));
    }

    /** Throws a {@link DaybreakException} with a suggestion if there is no such task. */
    public Task task(String name) {
        return find(name).orElseThrow(() -> noSuchTask(name));
    }

    /** The tasks that a name, path or glob on a command line means; an error if there are none. */
    public List<Task> matching(String pattern) {
        List<Task> found =
                find(pattern).map(List::of).orElseGet(() -> matching(Glob.of(new Located(pattern, "", Position.NONE))));
        if (found.isEmpty()) {
            throw noSuchTask(pattern);
        }
        return found;
    }

    public List<Task> matching(Glob glob) {
        return tasks.values().stream()
                .filter(task -> glob.matches(config, task.name(), task.path()))
                .toList();
    }

    /** The tasks that a baseline names, without their ancestors. */
    public List<String> members(BaselineConfig baseline) {
        return members.computeIfAbsent(
                baseline,
                same -> baseline.tasks().stream()
                        .flatMap(glob -> matching(glob).stream())
                        .map(Task::name)
                        .distinct()
                        .toList());
    }

    /** A baseline's tasks and their ancestors. */
    public Set<String> feeding(BaselineConfig baseline) {
        return feeding.computeIfAbsent(baseline, same -> Set.copyOf(graph.withAncestors(members(baseline))));
    }

    /** The highest of the task's own priority, its baselines' and its descendants'. Larger wins. */
    public int priority(String task) {
        return priorities.getOrDefault(task, 0);
    }

    /** One instance of a task, with {@code --param} values that win over all other definitions. */
    public BoundTask bind(Task task, InstanceKey key, Map<String, String> overrides) {
        return new BoundTask(this, task, key, overrides);
    }

    /** The same tasks, some of them under other names. */
    public Project renaming(Map<String, String> names) {
        List<Task> renamed = tasks().stream()
                .map(task -> task.named(names.getOrDefault(task.name(), task.name())))
                .toList();
        return names.isEmpty() ? this : new Project(config, holidays, version, renamed, ddl, sameTables());
    }

    Project without(Set<String> names) {
        return new Project(
                config,
                holidays,
                version,
                tasks().stream().filter(task -> !names.contains(task.name())).toList(),
                ddl,
                sameTables(),
                names);
    }

    Project withDependenceOnPast(Set<String> names) {
        List<Task> changed = tasks().stream()
                .map(task -> names.contains(task.name()) ? task.dependingOnPast() : task)
                .toList();
        return names.isEmpty() ? this : new Project(config, holidays, version, changed, ddl, sameTables());
    }

    /** For a copy of this project. It holds the tables themselves, so that the copy does not keep this project alive. */
    private Function<TaskGraph, KnownTables> sameTables() {
        KnownTables tables = knownTables();
        return graph -> tables;
    }

    private void inheritPriorities() {
        tasks.forEach((name, task) -> priorities.put(name, task.options().priority()));
        for (BaselineConfig baseline : config.baselines()) {
            members(baseline).forEach(name -> priorities.merge(name, baseline.priority(), Math::max));
        }
        List<String> order = graph.order();
        for (int i = order.size() - 1; i >= 0; i--) {
            int priority = priority(order.get(i));
            graph.parents(order.get(i)).forEach(parent -> priorities.merge(parent, priority, Math::max));
        }
    }

    private DaybreakException noSuchTask(String name) {
        return new DaybreakException(
                ErrorCode.USAGE, "there is no task " + name + Suggestions.didYouMean(name, tasks.keySet()));
    }
}
