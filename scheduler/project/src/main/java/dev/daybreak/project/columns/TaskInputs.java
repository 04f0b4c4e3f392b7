package dev.daybreak.project.columns;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.flow.Link;
import dev.daybreak.sql.flow.ScriptLinks;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.TableName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What one task computes a table from, found without resolving the whole project. Tables go by their templates. */
public final class TaskInputs {
    private TaskInputs() {}

    /**
     * The links from stored tables. The views on the way, and other tables that the task writes, are passed through.
     *
     * @param others binds another task, which may define a view that this one reads
     */
    public static Set<Link> of(Project project, BoundTask bound, TableName output, Function<String, BoundTask> others) {
        if (bound.task().kind() != Task.Kind.SQL) {
            return bound.task().tables().inputs().stream()
                    .map(input -> Link.assumed(input, output))
                    .collect(toSet());
        }
        Set<Link> links = new LinkedHashSet<>(
                linksOf(project, bound, Parser.parse(bound.source()).statements()));
        Set<TableName> seen = new HashSet<>();
        for (boolean grown = true; grown; ) {
            List<TableName> sources = links.stream()
                    .map(link -> link.source().table())
                    .filter(seen::add)
                    .toList();
            grown = links.addAll(sources.stream()
                    .flatMap(source -> linksOfView(project, bound, source, others))
                    .toList());
        }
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

    /** The tables that the script reads only on the right of a LEFT JOIN. */
    public static Set<TableName> onlyLeftJoined(Project project, BoundTask bound) {
        if (bound.task().kind() != Task.Kind.SQL) {
            return Set.of();
        }
        Function<TableExpression.Table, TableName> nameOf = table ->
                bound.template(project.config().names().table(table.name().toString()));
        Set<TableName> optional = new HashSet<>();
        Set<TableName> needed = new HashSet<>();
        for (Statement statement : Parser.parse(bound.source()).statements()) {
            Set<TableExpression.Table> joined = Sets.newIdentityHashSet();
            Children.all(statement, TableExpression.Join.class).stream()
                    .filter(join -> join.type() == TableExpression.JoinType.LEFT)
                    .forEach(join -> joined.addAll(Children.all(join.right(), TableExpression.Table.class)));
            Children.all(statement, TableExpression.Table.class)
                    .forEach(table -> (joined.contains(table) ? optional : needed).add(nameOf.apply(table)));
        }
        return Sets.difference(optional, needed);
    }

    /** None unless the name is a view's, under {@code ddl/} or in another task. */
    private static Stream<Link> linksOfView(
            Project project, BoundTask reader, TableName name, Function<String, BoundTask> others) {
        Stream<Statement> ofTasks = project.graph().writers(name).stream()
                .filter(task -> project.task(task).kind() == Task.Kind.SQL)
                .flatMap(task -> Parser.parse(others.apply(task).source()).statements().stream());
        return Stream.concat(project.ddl().stream(), ofTasks)
                .filter(statement -> statement instanceof Definition.CreateView view
                        && project.config()
                                .names()
                                .table(view.name().toString())
                                .equals(name))
                .flatMap(view -> linksOf(project, reader, List.of(view)).stream());
    }

    private static Set<Link> linksOf(Project project, BoundTask bound, List<Statement> statements) {
        return ScriptLinks.of(
                statements,
                bound.newResolver(),
                bound.schemas(),
                project.config().names());
    }
}
