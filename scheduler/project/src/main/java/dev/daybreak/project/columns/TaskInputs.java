package dev.daybreak.project.columns;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.flow.Link;
import dev.daybreak.sql.flow.ScriptLinks;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.table.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The links from the stored tables that one task reads to a table that it writes, without resolving the whole project. */
public final class TaskInputs {
    private TaskInputs() {}

    /** Tables go by their templates. The views on the way, and other tables that the task writes, are passed through. */
    public static Set<Link> of(Project project, BoundTask bound, TableName output) {
        if (bound.task().kind() != Task.Kind.SQL) {
            return bound.task().tables().inputs().stream()
                    .map(input -> Link.assumed(input, output))
                    .collect(toSet());
        }
        Schemas schemas = bound.schemas();
        Set<Link> links = new LinkedHashSet<>(ScriptLinks.of(
                Parser.parse(bound.source()).statements(),
                bound.newResolver(),
                schemas,
                project.config().names()));
        project.ddl().stream()
                .filter(Definition.CreateView.class::isInstance)
                .forEach(view -> links.addAll(ScriptLinks.of(
                        List.of(view),
                        bound.newResolver(),
                        schemas,
                        project.config().names())));
        Set<TableName> stops = links.stream()
                .map(link -> link.target().table())
                .filter(table -> !bound.template(table).equals(output))
                .collect(toSet());
        UnaryOperator<TableColumn> named = end -> new TableColumn(bound.template(end.table()), end.column());
        return ScriptLinks.passingThrough(links, stops).stream()
                .map(link ->
                        new Link(named.apply(link.source()), named.apply(link.target()), link.use(), link.assumed()))
                .filter(link -> !link.source().table().equals(output))
                .collect(toCollection(LinkedHashSet::new));
    }
}
