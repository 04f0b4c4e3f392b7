package dev.daybreak.app.cli.importing.convert;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.daybreak.app.cli.importing.export.ExportedNode;
import dev.daybreak.app.cli.importing.export.NodeLinks;
import dev.daybreak.app.cli.importing.report.Caveat;
import dev.daybreak.app.cli.importing.report.ImportReport;
import dev.daybreak.project.Project;
import dev.daybreak.project.annotation.Key;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.graph.Edge;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.TableName;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.jgrapht.graph.GraphCycleProhibitedException;

/**
 * Makes the imported tasks wait for each other as their DataWorks nodes did. Daybreak derives dependencies from the
 * SQL, so annotations are added only for those that the SQL does not show. A derived dependency that DataWorks lacked
 * is kept and reported, unless it would form a cycle or the node waited for that parent's previous run.
 */
final class Dependencies {
    private static final Pattern ROOT = Pattern.compile("[^.]+_root|([^.]+)\\.\\1_root");

    private final List<TaskDraft> tasks;
    private final Project derived;
    private final OffDays offDays;
    private final ImportReport report;
    private final Map<String, TaskDraft> byName;
    private final SetMultimap<String, String> byOutput = LinkedHashMultimap.create();
    private final SetMultimap<String, String> byFoldedOutput = LinkedHashMultimap.create();
    private final SetMultimap<String, String> byId = LinkedHashMultimap.create();
    private final SetMultimap<String, String> byNodeName = LinkedHashMultimap.create();
    private final SetMultimap<String, String> previous = LinkedHashMultimap.create();

    /** DataWorks' dependencies within a cycle, from parent to child. */
    private final DirectedAcyclicGraph<String, DefaultEdge> declared = new DirectedAcyclicGraph<>(DefaultEdge.class);

    /** @param derived the project as it loads before any dependency is annotated */
    Dependencies(List<TaskDraft> tasks, Project derived, OffDays offDays, ImportReport report) {
        this.offDays = offDays;
        this.tasks = tasks;
        this.derived = derived;
        this.report = report;
        this.byName = Maps.uniqueIndex(tasks, TaskDraft::name);
        for (TaskDraft task : tasks) {
            declared.addVertex(task.name());
            byNodeName.put(task.node().name(), task.name());
            task.node().withInner().map(ExportedNode::links).forEach(links -> {
                byId.put(links.id(), task.name());
                links.outputs().forEach(output -> byOutput.put(output, task.name()));
                links.outputs().forEach(output -> byFoldedOutput.put(output.toLowerCase(Locale.ROOT), task.name()));
            });
        }
    }

    /** Whether an output is a workspace's root, off which the nodes without a parent hang. */
    static boolean isRoot(String output) {
        return ROOT.matcher(output).matches();
    }

    void link() {
        tasks.forEach(this::findParents);
        tasks.forEach(this::findPreviousCycles);
        SetMultimap<String, String> shown = keepOrCutDerivedEdges();
        tasks.stream().filter(task -> !task.isManual()).forEach(this::takeOverWaitsOfDryRuns);
        previous.forEach((task, other) -> {
            if (task.equals(other)) {
                named(task).annotate(Key.DEPENDS_ON_PAST, "true");
            } else {
                named(task).annotate(Key.DEPENDS_ON_PREVIOUS, other);
            }
        });
        String prefix = derived.config().names().prefixes().contains("node") ? "dataworks_node." : "node.";
        for (TaskDraft task : tasks) {
            for (String parent : Graphs.predecessorListOf(declared, task.name())) {
                reportOtherPairing(task, named(parent));
                if (!shown.containsEntry(task.name(), parent)) {
                    task.annotate(Key.EXTRA_INPUT, prefix + parent);
                    named(parent).annotate(Key.EXTRA_OUTPUT, prefix + parent);
                }
            }
        }
    }

    /** The other tasks that wait for this one, in the same cycle or in the next. */
    List<TaskDraft> waitingFor(TaskDraft task) {
        return tasks.stream()
                .filter(other -> !other.equals(task)
                        && (declared.containsEdge(task.name(), other.name())
                                || previous.containsEntry(other.name(), task.name())))
                .toList();
    }

    List<TaskDraft> parentsOf(TaskDraft task) {
        return Graphs.predecessorListOf(declared, task.name()).stream()
                .map(this::named)
                .toList();
    }

    private void takeOverWaitsOfDryRuns(TaskDraft task) {
        for (TaskDraft skipped : offDays.skippedAbove(task, this::parentsOf)) {
            List<String> added = new ArrayList<>();
            for (TaskDraft parent : parentsOf(skipped)) {
                if (declared.addEdge(parent.name(), task.name()) != null) {
                    added.add(parent.name());
                }
            }
            for (String other : List.copyOf(previous.get(skipped.name()))) {
                if (previous.put(task.name(), other)) {
                    added.add("the previous cycle of " + other);
                }
            }
            if (!added.isEmpty()) {
                report.add(
                        Caveat.BEHAVIOUR,
                        task.name(),
                        "it waits for " + String.join(" and ", added) + " itself, since " + skipped.name()
                                + " waits for nothing on its off days");
            }
        }
    }

    private void findParents(TaskDraft task) {
        for (String output : Iterables.concat(task.node().links().parents(), takeExtraInputs(task))) {
            for (String parent : producers(task, output)) {
                if (!parent.equals(task.name()) && !addUnlessCircular(declared, parent, task.name())) {
                    task.hold("it waited for " + parent + ", which in turn waits for it");
                }
            }
        }
        if (task.isManual() && declared.inDegreeOf(task.name()) > 0) {
            report.add(
                    Caveat.BEHAVIOUR,
                    task.node().workflow().isEmpty() ? task.name() : task.node().workflow(),
                    "manual tasks run in order when one command names them all, but one that fails does not stop the next");
        }
    }

    /** DataWorks pairs the instances of nodes that run equally often by position, and Daybreak by time. */
    private void reportOtherPairing(TaskDraft child, TaskDraft parent) {
        List<LocalTime> own = timesOfADay(child);
        List<LocalTime> others = timesOfADay(parent);
        if (own.size() > 1
                && own.size() == others.size()
                && IntStream.range(0, own.size()).anyMatch(i -> others.get(i).isAfter(own.get(i)))) {
            report.add(
                    Caveat.SCHEDULE,
                    child.name(),
                    "it is due before " + parent.name()
                            + ", and so waits for that task's run before the one that it used to wait for; give it that task's times");
        }
    }

    private static List<LocalTime> timesOfADay(TaskDraft task) {
        InstanceKey sample = SampleDate.key(task.name(), task.schedule());
        return task.schedule()
                .timesOn(task.schedule()
                        .previous(sample)
                        .orElse(sample)
                        .bizdate()
                        .plusDays(1));
    }

    /**
     * Returns the names in a script's {@code extra_input} lines. In Daybreak such a line must name a table that some
     * task writes. A line that names any other output is disabled, and its names are linked like other parents.
     */
    private List<String> takeExtraInputs(TaskDraft task) {
        List<Located> inputs = task.kind() == Task.Kind.SQL ? CodeComments.extraInputs(task.code()) : List.of();
        Set<Integer> unmet = inputs.stream()
                .filter(input -> writersOf(input.text()).isEmpty())
                .map(input -> input.position().line())
                .collect(toSet());
        if (!unmet.isEmpty()) {
            task.script(Task.Kind.SQL, CodeComments.disable(Task.Kind.SQL, SourceText.of("", task.code()), unmet));
        }
        return inputs.stream().map(Located::text).toList();
    }

    private void findPreviousCycles(TaskDraft task) {
        NodeLinks links = task.node().links();
        Set<String> others = previous.get(task.name());
        links.previous().forEach(output -> others.addAll(producers(task, output)));
        if (links.onChildrensPrevious()) {
            others.addAll(Graphs.successorListOf(declared, task.name()));
        }
        if (links.onOwnPrevious()) {
            others.add(task.name());
        }
        if (!others.contains(task.name()) && derived.task(task.name()).dependsOnPast()) {
            report.add(Caveat.ADDED_WAIT, task.name(), "waits for its own previous run, whose rows it reads");
        }
    }

    /** Returns, for each task, the parents that need no annotation. */
    private SetMultimap<String, String> keepOrCutDerivedEdges() {
        DirectedAcyclicGraph<String, DefaultEdge> all = new DirectedAcyclicGraph<>(DefaultEdge.class);
        Graphs.addGraph(all, declared);
        // An edge for a function never makes a cycle, so none needs cutting.
        List<Edge> byTables = derived.graph().edges().stream()
                .filter(edge -> edge.table().isPresent())
                .toList();
        Set<Map.Entry<String, TableName>> cutInputs = new HashSet<>();
        Set<Map.Entry<String, TableName>> cutOutputs = new HashSet<>();
        for (Edge edge : byTables) {
            TableName table = edge.table().orElseThrow();
            if (declared.containsEdge(edge.parent(), edge.child())
                    || (!previous.containsEntry(edge.child(), edge.parent())
                            && addUnlessCircular(all, edge.parent(), edge.child()))) {
                continue;
            }
            // An edge to a task that fills what another creates has no input to exclude.
            boolean reads = derived.task(edge.child()).tables().has(table, TaskTables.Role.INPUT);
            String owner = reads ? edge.child() : edge.parent();
            (reads ? cutInputs : cutOutputs).add(Map.entry(owner, table));
            named(owner).annotate(reads ? Key.EXCLUDE_INPUT : Key.EXCLUDE_OUTPUT, table.toString());
            report.add(Caveat.CUT_WAIT, edge.child(), "uses " + table + " of " + edge.parent());
        }
        SetMultimap<String, String> shown = LinkedHashMultimap.create();
        for (Edge edge : byTables) {
            TableName table = edge.table().orElseThrow();
            if (cutInputs.contains(Map.entry(edge.child(), table))
                    || cutOutputs.contains(Map.entry(edge.parent(), table))) {
                continue;
            }
            if (!declared.containsEdge(edge.parent(), edge.child())) {
                report.add(Caveat.ADDED_WAIT, edge.child(), "waits for " + edge.parent() + ", because of " + table);
            }
            if (isStillShown(edge, table)) {
                shown.put(edge.child(), edge.parent());
            }
        }
        return shown;
    }

    /** An edge that only an {@code extra_input} made is lost if that line has been disabled for another name in it. */
    private boolean isStillShown(Edge edge, TableName table) {
        return !derived.task(edge.child()).tables().has(table, TaskTables.Role.REQUIRED)
                || CodeComments.extraInputs(named(edge.child()).code()).stream()
                        .anyMatch(input ->
                                derived.config().names().table(input.text()).equals(table));
    }

    /** The tasks that a dependency means. Those that the export lacks are reported. */
    private Set<String> producers(TaskDraft child, String output) {
        TableName table = derived.config().names().table(output);
        String unprefixed = table.namespace().isEmpty() ? output.substring(output.indexOf('.') + 1) : output;
        Set<String> found = Stream.of(
                        byOutput.get(output),
                        byFoldedOutput.get(output.toLowerCase(Locale.ROOT)),
                        byId.get(output),
                        writersOf(output),
                        byNodeName.get(unprefixed))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(Set.of());
        if (found.isEmpty() && !isRoot(output)) {
            report.add(Caveat.OUTSIDE_PARENT, child.name(), "waited for " + output);
        }
        return found;
    }

    private Set<String> writersOf(String table) {
        return derived.graph().producers(derived.config().names().table(table));
    }

    private TaskDraft named(String name) {
        return requireNonNull(byName.get(name));
    }

    private static boolean addUnlessCircular(DirectedAcyclicGraph<String, DefaultEdge> graph, String from, String to) {
        try {
            graph.addEdge(from, to);
            return true;
        } catch (GraphCycleProhibitedException circular) {
            return false;
        }
    }
}
