package dev.daybreak.project.memo;

import static java.util.Objects.requireNonNull;

import dev.daybreak.project.Project;
import dev.daybreak.project.schema.Lookups;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells which tasks have a say in the schemas of some tables: those that create or alter one of them, and in turn those that
 * have a say in what these tasks looked up to do so. Following only these tasks gives the tables the schemas that following
 * all tasks would.
 *
 * <p>The <em>shared</em> tasks have a say in everything. They define functions or resources, or have a say in the statements
 * of {@code ddl/}.
 */
public final class Influences {
    private final Map<String, Memo> memos;
    private final Map<TableName, List<String>> definers = new HashMap<>();
    private final Set<String> shared = new LinkedHashSet<>();
    private final Optional<String> sharedDigest;

    /** Schemas depend on the order in which tasks are followed. */
    private record Place(int inOrder, int sharedBefore) {}

    private final Map<String, Place> places = new HashMap<>();

    /**
     * @param memos by task, one for each
     * @param ofShared what {@code ddl/} and the definitions of functions and resources have looked up
     */
    public Influences(Project project, Map<String, Memo> memos, Lookups ofShared) {
        this.memos = memos;
        List<String> roots = new ArrayList<>();
        for (Task task : project.tasks()) {
            for (TableName table : memo(task.name()).defines()) {
                definers.computeIfAbsent(table, first -> new ArrayList<>()).add(task.name());
            }
            if (!task.functions().defined().isEmpty()) {
                roots.add(task.name());
            }
        }
        roots.addAll(definersOf(ofShared.tables()));
        Set<String> reached = reach(roots);
        for (String task : project.graph().order()) {
            places.put(task, new Place(places.size(), shared.size()));
            if (reached.contains(task)) {
                shared.add(task);
            }
        }
        this.sharedDigest = ofShared.complete() ? digest("", shared) : Optional.empty();
    }

    /** The tasks to follow in order to know some tables, and those that some tasks define. These tasks are among them. */
    public Set<String> neededFor(Collection<String> tasks, Collection<TableName> tables) {
        Set<String> needed = reach(Lists.joined(List.copyOf(tasks), definersOf(tables)));
        needed.addAll(shared);
        return needed;
    }

    /** A digest of all that has a say in the schemas that a task's check has seen. Empty if that is not known in full. */
    public Optional<String> digestFor(String task) {
        Lookups asked = memo(task).ofCheck();
        if (!asked.complete() || sharedDigest.isEmpty()) {
            return Optional.empty();
        }
        List<String> roots = definersOf(asked.tables());
        roots.add(task);
        List<String> inOrder = new ArrayList<>(reach(roots));
        inOrder.sort(Comparator.comparingInt(other -> place(other).inOrder()));
        return digest(sharedDigest.get(), inOrder);
    }

    private Optional<String> digest(String start, Collection<String> inOrder) {
        StringBuilder all = new StringBuilder(start);
        for (String task : inOrder) {
            Memo memo = memo(task);
            if (!memo.ofDefinitions().complete()) {
                return Optional.empty();
            }
            all.append('\0')
                    .append(task)
                    .append('\0')
                    .append(memo.definitions())
                    .append(place(task).sharedBefore());
        }
        return Optional.of(new ValueDigest().add(all.toString()).finish());
    }

    /** Stops at the shared tasks, which count in any case. */
    private Set<String> reach(List<String> roots) {
        Set<String> reached = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            String task = pending.pop();
            if (!shared.contains(task) && reached.add(task)) {
                pending.addAll(definersOf(memo(task).defines()));
                pending.addAll(definersOf(memo(task).ofDefinitions().tables()));
            }
        }
        return reached;
    }

    private List<String> definersOf(Collection<TableName> tables) {
        List<String> found = new ArrayList<>();
        for (TableName table : tables) {
            found.addAll(definers.getOrDefault(table, List.of()));
        }
        return found;
    }

    private Memo memo(String task) {
        return requireNonNull(memos.get(task), task);
    }

    private Place place(String task) {
        return requireNonNull(places.get(task), task);
    }
}
