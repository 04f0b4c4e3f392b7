package dev.daybreak.project.graph;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Which task needs which, by name. Immutable. Only the graph of an invalid project can have a cycle. */
public final class TaskGraph {
    private final List<Edge> edges = new ArrayList<>();
    private final Map<String, SortedSet<String>> parents = new HashMap<>();
    private final Map<String, SortedSet<String>> children = new HashMap<>();
    private final Map<String, SortedSet<String>> previousCycles = new HashMap<>();
    private final Map<String, SortedSet<String>> nextCycles = new HashMap<>();
    private final Map<TableName, SortedSet<String>> producers = new HashMap<>();
    private final Map<TableName, SortedSet<String>> readers = new HashMap<>();
    private final Map<TableName, SortedSet<String>> writers = new HashMap<>();
    private final List<String> order;

    public TaskGraph(Collection<Task> tasks) {
        Map<String, Task> byName = new HashMap<>();
        for (Task task : tasks) {
            byName.put(task.name(), task);
            index(task, Role.OUTPUT, producers);
            index(task, Role.OUTPUT, writers);
            index(task, Role.EXCLUDED_OUTPUT, writers);
            index(task, Role.INPUT, readers);
            index(task, Role.EXCLUDED_INPUT, readers);
        }
        for (Task child : tasks) {
            for (TableName table : child.tables().uses().keySet()) {
                producers(table).stream()
                        .map(byName::get)
                        .filter(parent -> needs(child, parent, table))
                        .forEach(parent -> link(parent, child, table));
            }
        }
        tasks.forEach(task -> linkPreviousCycles(task, byName.keySet()));
        unlinkReadsOfPreviousCycles();
        tasks.forEach(child -> linkCheckInputs(child, byName));
        linkFunctions(tasks);
        order = TopologicalOrder.of(byName.keySet(), this::parents);
    }

    /** Every task, parents before children, by depth and then by name. */
    public List<String> order() {
        return order;
    }

    public List<Edge> edges() {
        return Collections.unmodifiableList(edges);
    }

    public SortedSet<String> parents(String task) {
        return lookUp(parents, task);
    }

    public SortedSet<String> children(String task) {
        return lookUp(children, task);
    }

    /** The tasks whose previous cycle this one waits for. They are not its parents, and may be its descendants. */
    public SortedSet<String> previousCycles(String task) {
        return lookUp(previousCycles, task);
    }

    /** Every table that is some task's output. */
    public Set<TableName> outputs() {
        return Collections.unmodifiableSet(producers.keySet());
    }

    /** The tasks that have the table as an output. */
    public SortedSet<String> producers(TableName table) {
        return lookUp(producers, table);
    }

    /** The producers, and the tasks that write the table but exclude it from their outputs. */
    public SortedSet<String> writers(TableName table) {
        return lookUp(writers, table);
    }

    /** The tasks that have the table as an input, or would have without {@code exclude_input}. */
    public SortedSet<String> readers(TableName table) {
        return lookUp(readers, table);
    }

    /** The tasks themselves and all that they need, directly or not. */
    public SortedSet<String> withAncestors(Collection<String> tasks) {
        return reach(tasks, this::parents);
    }

    /** Whether the other is the task itself or one that it needs, directly or not. */
    public boolean reliesOn(String task, String other) {
        return withAncestors(List.of(task)).contains(other);
    }

    /** The tasks themselves and all that need them, directly or not. */
    public SortedSet<String> withDescendants(Collection<String> tasks) {
        return reach(tasks, this::children);
    }

    /** The same, with those that need their previous cycle. */
    public SortedSet<String> withDependents(Collection<String> tasks) {
        return reach(tasks, task -> Sets.union(children(task), lookUp(nextCycles, task)));
    }

    boolean isAcyclic() {
        Set<String> seen = new HashSet<>();
        return order.stream().allMatch(task -> seen.containsAll(parents(task)) && seen.add(task));
    }

    private static boolean needs(Task child, Task parent, TableName table) {
        if (parent.name().equals(child.name())) {
            return false;
        }
        TaskTables own = child.tables();
        if (!parent.tables().has(table, Role.ONLY_CREATED)) {
            return own.has(table, Role.INPUT);
        }
        // A script that creates what it reads is only guarding itself; it prepares nothing for the table's writers.
        boolean fills = own.has(table, Role.WRITTEN)
                && !own.has(table, Role.EXCLUDED_INPUT)
                && !parent.tables().has(table, Role.INPUT);
        return !own.has(table, Role.ONLY_CREATED) && (own.has(table, Role.INPUT) || fills);
    }

    private void linkPreviousCycles(Task task, Set<String> known) {
        for (Located other : task.options().previousCycles()) {
            if (known.contains(other.text())) {
                previousCycles
                        .computeIfAbsent(task.name(), name -> new TreeSet<>())
                        .add(other.text());
                nextCycles
                        .computeIfAbsent(other.text(), name -> new TreeSet<>())
                        .add(task.name());
            }
        }
    }

    /** A task that reads a descendant's table, and waits for that one's previous cycle, can only mean the older rows. */
    private void unlinkReadsOfPreviousCycles() {
        List<Edge> backwards = edges.stream()
                .filter(edge -> previousCycles(edge.child()).contains(edge.parent())
                        && withDescendants(List.of(edge.child())).contains(edge.parent()))
                .toList();
        edges.removeAll(Set.copyOf(backwards));
        for (Edge edge : backwards) {
            requireNonNull(parents.get(edge.child())).remove(edge.parent());
            requireNonNull(children.get(edge.parent())).remove(edge.child());
        }
    }

    private void linkCheckInputs(Task child, Map<String, Task> byName) {
        for (TableName table : child.tables().with(Role.CHECK_INPUT)) {
            Set<String> later = withDescendants(List.of(child.name()));
            producers(table).stream()
                    .filter(parent -> !later.contains(parent))
                    .map(byName::get)
                    .forEach(parent -> link(parent, child, table));
        }
    }

    /** A definition outlasts its run, so a task that must come before the one that defines it uses the stored one. */
    private void linkFunctions(Collection<Task> tasks) {
        Map<String, SortedSet<String>> definers = new HashMap<>();
        for (Task task : tasks) {
            task.functions()
                    .defined()
                    .forEach(subject -> definers.computeIfAbsent(subject, first -> new TreeSet<>())
                            .add(task.name()));
        }
        for (Task child : tasks) {
            for (String subject :
                    new TreeSet<>(Sets.intersection(child.functions().needed(), definers.keySet()))) {
                Set<String> later = withDescendants(List.of(child.name()));
                Sets.difference(lookUp(definers, subject), later)
                        .forEach(parent -> add(new Edge(parent, child.name(), subject, Optional.empty(), false)));
            }
        }
    }

    private void link(Task parent, Task child, TableName table) {
        boolean annotated =
                parent.tables().has(table, Role.ANNOTATED) || child.tables().has(table, Role.ANNOTATED);
        add(new Edge(parent.name(), child.name(), table.toString(), Optional.of(table), annotated));
    }

    private void add(Edge edge) {
        edges.add(edge);
        parents.computeIfAbsent(edge.child(), name -> new TreeSet<>()).add(edge.parent());
        children.computeIfAbsent(edge.parent(), name -> new TreeSet<>()).add(edge.child());
    }

    private static void index(Task task, Role role, Map<TableName, SortedSet<String>> index) {
        task.tables()
                .with(role)
                .forEach(table ->
                        index.computeIfAbsent(table, name -> new TreeSet<>()).add(task.name()));
    }

    private static <K> SortedSet<String> lookUp(Map<K, SortedSet<String>> index, K key) {
        SortedSet<String> found = index.get(key);
        return found == null ? Collections.emptySortedSet() : Collections.unmodifiableSortedSet(found);
    }

    private static SortedSet<String> reach(Collection<String> from, Function<String, Set<String>> next) {
        NavigableSet<String> reached = new TreeSet<>(from);
        Deque<String> frontier = new ArrayDeque<>(from);
        while (!frontier.isEmpty()) {
            next.apply(frontier.pop()).stream().filter(reached::add).forEach(frontier::push);
        }
        return reached;
    }
}
