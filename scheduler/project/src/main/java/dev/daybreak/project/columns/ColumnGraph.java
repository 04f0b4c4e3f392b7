package dev.daybreak.project.columns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.flow.Link;
import dev.daybreak.sql.flow.ScriptLinks;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * Holds every link from a column of a project to a column that it is computed from. A table whose name has a date in it
 * is known by its template, such as {@code t_${bizdate}}.
 */
public final class ColumnGraph {
    /** @param task empty for a view under {@code ddl/} */
    public record Step(Link link, Optional<String> task) {}

    private final Project project;
    private final ListMultimap<TableName, Step> bySource = ArrayListMultimap.create();
    private final ListMultimap<TableName, Step> byTarget = ArrayListMultimap.create();
    private final SetMultimap<TableName, String> columns = LinkedHashMultimap.create();
    private final Set<TableName> tables = new TreeSet<>();

    /** @param known the project's tables, over the warehouse's if there is one */
    public ColumnGraph(LoadResult loaded, KnownTables known, Map<String, String> overrides) {
        this.project = loaded.project();
        ProjectNames names = project.config().names();
        for (Statement declaration : project.ddl()) {
            add(
                    ScriptLinks.of(List.of(declaration), SampleDate.resolver(project.config()), known.schemas(), names),
                    Optional.empty(),
                    UnaryOperator.identity());
        }
        Set<TableName> declared = new TreeSet<>(known.schemas().names());
        for (String name : project.graph().order()) {
            Task task = project.task(name);
            BoundTask bound = project.bind(task, SampleDate.key(name, task.schedule()), overrides);
            add(linksOf(bound, loaded, known), Optional.of(name), bound::template);
            for (TableName real : Sets.union(bound.tables(Role.WRITTEN), bound.tables(Role.INPUT))) {
                if (declared.remove(real)) {
                    declare(bound.template(real), Shape.of(known.schemas(), real));
                }
            }
            tables.addAll(task.tables().uses().keySet());
        }
        declared.forEach(table -> declare(table, Shape.of(known.schemas(), table)));
    }

    public Set<TableName> tables() {
        return Collections.unmodifiableSet(tables);
    }

    /** None if the table's definition is not known. */
    public List<String> columnsOf(TableName table) {
        return List.copyOf(columns.get(table));
    }

    /** Whether no step of an SQL script had to be assumed. */
    public boolean isComplete() {
        return bySource.values().stream()
                .filter(step -> step.link().assumed())
                .allMatch(step -> step.task()
                        .map(project::task)
                        .filter(task -> task.kind() != Task.Kind.SQL || task.isGate())
                        .isPresent());
    }

    List<Step> from(TableName table) {
        return bySource.get(table);
    }

    /** The steps that end at one of a table's columns, or at its rows. */
    public List<Step> into(TableName table) {
        return Collections.unmodifiableList(byTarget.get(table));
    }

    /** Of a process, only its annotations are known. One without outputs is still a use of its inputs. */
    private Set<Link> linksOf(BoundTask bound, LoadResult loaded, KnownTables known) {
        Task task = bound.task();
        if (task.kind() == Task.Kind.SQL) {
            Set<Link> links = new LinkedHashSet<>(ScriptLinks.of(
                    requireNonNull(loaded.scripts().get(task.name())).statements(),
                    bound.newResolver(),
                    known.seenBy(task.name(), Map.of()),
                    project.config().names()));
            links.addAll(ScriptLinks.ofQueries(
                    bound.readsOfChecks(),
                    new TableName("", "check:" + task.name()),
                    bound.newResolver(),
                    known.schemas(),
                    project.config().names()));
            if (task.isGate() && standsBeforeProcess(task)) {
                links.addAll(assumed(bound.tables(Role.INPUT), bound.tables(Role.OUTPUT)));
            }
            return links;
        }
        Set<TableName> outputs = bound.tables(Role.OUTPUT);
        return assumed(
                bound.tables(Role.INPUT),
                outputs.isEmpty() ? Set.of(new TableName("", "task:" + task.name())) : outputs);
    }

    /** A process that waits behind a gate may read whatever the gate waits for. */
    private boolean standsBeforeProcess(Task gate) {
        return project.graph().children(gate.name()).stream()
                .map(project::task)
                .anyMatch(child -> child.kind() != Task.Kind.SQL || (child.isGate() && standsBeforeProcess(child)));
    }

    private static Set<Link> assumed(Set<TableName> sources, Set<TableName> targets) {
        return sources.stream()
                .flatMap(source -> targets.stream().map(target -> Link.assumed(source, target)))
                .collect(toCollection(LinkedHashSet::new));
    }

    private void add(Set<Link> links, Optional<String> task, UnaryOperator<TableName> template) {
        UnaryOperator<TableColumn> renamed = end -> new TableColumn(template.apply(end.table()), end.column());
        for (Link link : links) {
            var step = new Step(
                    new Link(renamed.apply(link.source()), renamed.apply(link.target()), link.use(), link.assumed()),
                    task);
            bySource.put(step.link().source().table(), step);
            byTarget.put(step.link().target().table(), step);
        }
    }

    private void declare(TableName table, Shape shape) {
        tables.add(table);
        shape.table().map(TableSchema::allColumns).or(() -> shape.view().map(View::columns)).stream()
                .flatMap(List::stream)
                .forEach(column -> columns.put(table, column.name()));
    }
}
