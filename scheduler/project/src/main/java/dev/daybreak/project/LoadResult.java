package dev.daybreak.project;

import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.SourceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A project as far as it could be read, and what is wrong with it. If there are errors, {@code project} may be shown
 * but must not be run, because a script that does not parse is missing its dependencies in the graph.
 *
 * @param problems in reading order
 * @param scripts by task, the statements of those without errors, bound for a sample date
 * @param invalid the tasks that have errors, or may depend on a script that has
 * @param configIsValid if not, no task may run, since any setting might be wrong
 */
public record LoadResult(
        Project project,
        List<Problem> problems,
        Map<String, Script> scripts,
        SortedSet<String> invalid,
        boolean configIsValid) {

    public LoadResult {
        problems = List.copyOf(problems);
        scripts = Map.copyOf(scripts);
    }

    /** What loading gave for a project that is in use. Its files may have changed since, so they are not read. */
    public static LoadResult of(Project project, Map<String, String> overrides) {
        Map<String, Script> scripts = project.tasks().parallelStream()
                .collect(Collectors.toMap(Task::name, task -> scriptOf(project, task, overrides)));
        return new LoadResult(project, List.of(), scripts, new TreeSet<>(), true);
    }

    /** The tables of a warehouse, as the project's declarations would leave them. */
    public KnownTables tablesOver(Stored stored) {
        Map<String, Script> inOrder = new LinkedHashMap<>();
        project.graph().order().stream()
                .filter(scripts::containsKey)
                .forEach(task -> inOrder.put(task, scripts.get(task)));
        return project.knownTables().over(stored, inOrder);
    }

    public boolean isValid() {
        return errors().isEmpty();
    }

    public List<Problem> errors() {
        return problems.stream().filter(Problem::isError).toList();
    }

    /** The project, or the first of its errors. */
    public Project orThrow() {
        if (!isValid()) {
            throw new DaybreakException(errors().get(0));
        }
        return project;
    }

    /** For {@code --skip-invalid}: the project without its {@link #invalid} tasks. Errors in the configuration still throw. */
    public Project withoutInvalid() {
        return without(invalid);
    }

    /** The same for the tasks that validation has found invalid. */
    public Project without(Set<String> tasks) {
        return configIsValid ? project.without(tasks) : orThrow();
    }

    private static Script scriptOf(Project project, Task task, Map<String, String> overrides) {
        return task.kind() == Task.Kind.SQL
                ? Parser.parse(project.bind(task, SampleDate.key(task.name(), task.schedule()), overrides)
                        .source())
                : new Script(SourceText.of(task.path(), ""), List.of());
    }
}
