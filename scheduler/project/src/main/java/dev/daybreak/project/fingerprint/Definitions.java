package dev.daybreak.project.fingerprint;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.SignificantWords;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The views, functions, resources and default values that {@code ddl/} and the tasks define, by name. */
final class Definitions {
    /** Spares nearly all scripts a second parse. */
    private static final List<String> TELLTALES = List.of("view", "function", "add", "default");

    /** @param task empty for {@code ddl/} */
    private record Defined(String task, Statement statement) {}

    private final ProjectNames names;
    private final ListMultimap<TableName, Defined> relations = ArrayListMultimap.create();
    private final ListMultimap<TableName, Defined> withDefaults = ArrayListMultimap.create();
    private final ListMultimap<String, Defined> functions = ArrayListMultimap.create();
    private final ListMultimap<String, Defined> resources = ArrayListMultimap.create();

    Definitions(ProjectConfig config, Collection<Task> tasks, List<Statement> ddl) {
        this.names = config.names();
        for (Statement statement : ddl) {
            // The columns of an ordinary table say nothing about its rows, but an external table's location does.
            if (statement instanceof Definition.CreateTable table && table.external()) {
                relations.put(names.table(table.name().toString()), new Defined("", statement));
            }
            add(new Defined("", statement));
        }
        for (Task task : tasks) {
            statementsOf(config, task).forEach(statement -> add(new Defined(task.name(), statement)));
        }
    }

    List<Statement> ofRelation(TableName name, Task user) {
        return seenBy(user, relations.get(name));
    }

    /** The CREATE statements of a table whose columns have default values. */
    List<Statement> ofDefaults(TableName name, Task user) {
        return seenBy(user, withDefaults.get(name));
    }

    List<Statement> ofFunction(String name, Task user) {
        return seenBy(user, functions.get(name));
    }

    /** The files that a name after {@code USING} stands for. */
    List<String> sourcesOf(String listed, Task user) {
        String name = fileName(listed);
        List<String> added = seenBy(user, resources.get(Resource.key(name))).stream()
                .map(statement -> ((Definition.AddFile) statement).path())
                .toList();
        return added.isEmpty() ? List.of(name) : added;
    }

    /** A task that defines a name itself does not use what others define under it. */
    private static List<Statement> seenBy(Task user, List<Defined> all) {
        boolean own = all.stream().anyMatch(defined -> defined.task().equals(user.name()));
        return all.stream()
                .filter(defined -> !own || defined.task().equals(user.name()))
                .map(Defined::statement)
                .toList();
    }

    private void add(Defined defined) {
        if (defined.statement() instanceof Definition.CreateView view) {
            relations.put(names.table(view.name().toString()), defined);
        } else if (defined.statement() instanceof Definition.CreateTable table
                && table.columns().stream().anyMatch(column -> column.defaultValue() != null)) {
            withDefaults.put(names.table(table.name().toString()), defined);
        } else if (defined.statement() instanceof Definition.CreateFunction function) {
            functions.put(function.name().last(), defined);
        } else if (defined.statement() instanceof Definition.AddFile file) {
            resources.put(Resource.key(Objects.requireNonNullElse(file.alias(), fileName(file.path()))), defined);
        }
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static List<Statement> statementsOf(ProjectConfig config, Task task) {
        String text = task.text().toLowerCase(Locale.ROOT);
        if (task.kind() != Task.Kind.SQL
                || TELLTALES.stream().noneMatch(text::contains)
                || Collections.disjoint(SignificantWords.of(text), TELLTALES)) {
            return List.of();
        }
        try {
            Variables variables = Ingredients.variables(config, task, Map.of());
            return Parser.parse(variables.bind(SourceText.of(task.path(), task.text())))
                    .statements();
        } catch (DaybreakException needsAParam) {
            return List.of();
        }
    }
}
