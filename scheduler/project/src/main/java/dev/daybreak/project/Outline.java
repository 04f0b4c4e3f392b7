package dev.daybreak.project;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.udf.DeclaredFunctions;
import dev.daybreak.engine.udf.Runtimes;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.source.ReadTask;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A project's tasks and graph, before anything is worked out about the columns of its tables. Scripts that were read from
 * summaries are parsed only when they are asked for, so {@code validate} can look at a few tasks of a large project.
 *
 * @param project its {@link Project#knownTables} would parse every script, and it does not yet know which tasks depend on
 *     their past
 * @param tasks by name
 * @param problems in reading order
 */
public record Outline(Project project, Map<String, ReadTask> tasks, List<Problem> problems) {

    public Outline {
        tasks = Map.copyOf(tasks);
        problems = List.copyOf(problems);
    }

    public ReadTask task(String name) {
        return requireNonNull(tasks.get(name), name);
    }

    /** The tables as {@code ddl/} and some of the tasks leave them. */
    public KnownTables tablesOf(Set<String> some) {
        return tablesOf(
                project.config(),
                project.ddl(),
                project.tasks(),
                project.graph().order().stream()
                        .filter(some::contains)
                        .map(this::task)
                        .toList());
    }

    /** @param followed the tasks whose statements count, parents first */
    static KnownTables tablesOf(
            ProjectConfig config, List<Statement> ddl, Collection<Task> all, List<ReadTask> followed) {
        Map<String, Script> scripts = new LinkedHashMap<>();
        followed.forEach(read -> scripts.put(read.task().name(), read.script()));
        return new KnownTables(
                config.names(),
                () -> SampleDate.resolver(config),
                new DeclaredFunctions(function -> runtimesFor(function, config, all), Settings.of(config.settings())),
                ddl,
                scripts);
    }

    /** A module may read a secret when it is imported, so it gets those that the tasks which call it ask for. */
    private static Runtimes runtimesFor(String function, ProjectConfig config, Collection<Task> tasks) {
        Set<String> asked = new HashSet<>();
        tasks.stream()
                .filter(task ->
                        task.kind() == Task.Kind.SQL && !task.options().env().isEmpty())
                .filter(task -> task.mentions(function))
                .forEach(task -> asked.addAll(task.options().env()));
        return new Runtimes(config.python(), config.inheritance(asked));
    }
}
