package dev.daybreak.project.validate;

import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Script;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the names and types in all of a loaded project, and gives advice. {@link Revalidation} does so after an edit. */
public final class Validator {
    private final LoadResult loaded;
    private final Project project;
    private final boolean allLoaded;
    private final KnownTables known;
    private final ProjectCheck check;

    /** The tasks with an error, which for a check may lie in the configuration. Tasks are checked in parallel. */
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    private Validator(LoadResult loaded, Map<String, String> overrides, Optional<Stored> stored) {
        this.loaded = loaded;
        this.project = loaded.project();
        this.allLoaded = loaded.isValid();
        this.known = stored.map(loaded::tablesOver).orElse(project.knownTables());
        this.check = new ProjectCheck(project, known, overrides, stored.isPresent(), this::mayBeCreated);
    }

    /**
     * The problems of loading, and those found here, in reading order.
     *
     * @param stored the warehouse, if the project is to be checked {@link #against} it
     */
    public static List<Problem> validate(LoadResult loaded, Map<String, String> overrides, Optional<Stored> stored) {
        return new Validator(loaded, overrides, stored).validation().problems();
    }

    /** Checks the project against a warehouse's tables, as its changed declarations would leave them. */
    public static Validation against(Stored stored, LoadResult loaded, Map<String, String> overrides) {
        return new Validator(loaded, overrides, Optional.of(stored)).validation();
    }

    private Validation validation() {
        List<Problem> problems = new ArrayList<>(loaded.problems());
        problems.addAll(known.guesses().warnings());
        Set<TableName> unusable = new HashSet<>();
        for (Statement statement : project.ddl()) {
            List<Problem> found = check.inDdl(statement, known.schemas()).toReport(allLoaded);
            problems.addAll(found);
            if (found.stream().anyMatch(Problem::isError)) {
                known.declarers().createdBy(statement).ifPresent(unusable::add);
            }
        }
        for (KnownTables.Drift drift : known.drifts()) {
            problems.add(check.problemOf(drift));
            if (drift.inDdl() && drift.problem().isError()) {
                unusable.add(drift.table());
            }
        }
        problems.addAll(List.copyOf(project.tasks()).parallelStream()
                .flatMap(this::inTask)
                .toList());
        return new Validation(
                problems.stream().distinct().sorted(Problem.READING_ORDER).toList(), invalid(problems, unusable));
    }

    private SortedSet<String> invalid(List<Problem> problems, Set<TableName> unusable) {
        Set<String> faulty =
                problems.stream().filter(Problem::isError).map(Problem::path).collect(Collectors.toSet());
        Set<String> invalid = new HashSet<>(loaded.invalid());
        invalid.addAll(failing);
        project.tasks().stream()
                .filter(task -> faulty.contains(task.path())
                        || task.tables().uses().keySet().stream().anyMatch(unusable::contains))
                .forEach(task -> invalid.add(task.name()));
        return project.graph().withDependents(invalid);
    }

    private Stream<Problem> inTask(Task task) {
        Script script = loaded.scripts().get(task.name());
        if (script == null) {
            return Stream.empty();
        }
        List<Problem> problems =
                check.inTask(task, check.inScript(task, script, known.seenBy(task.name(), Map.of())), allLoaded);
        if (problems.stream().anyMatch(Problem::isError)) {
            failing.add(task.name());
        }
        return problems.stream();
    }

    /** A shell or Python task may create the table that its annotation names, and a CLONE creates a missing target. */
    private boolean mayBeCreated(TableName table) {
        return project.graph().writers(table).stream()
                .anyMatch(writer -> project.task(writer).tables().has(table, TaskTables.Role.ANNOTATED)
                        || Optional.ofNullable(loaded.scripts().get(writer)).stream()
                                .flatMap(script -> script.statements().stream())
                                .anyMatch(Write.Clone.class::isInstance));
    }
}
