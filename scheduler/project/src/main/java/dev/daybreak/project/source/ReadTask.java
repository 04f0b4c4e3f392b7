package dev.daybreak.project.source;

import dev.daybreak.project.task.Task;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Script;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A task as far as its file could be read.
 *
 * @param parsed gives the {@link #script}, and parses it first if the task was read from a summary
 * @param namedInFull the script's mentions of tables by project, schema and name
 * @param summary empty if it cannot stand in for the SQL, which has problems or tables that are named in full
 * @param pastIsAnnotated whether an annotation settled {@code dependsOnPast}
 */
public record ReadTask(
        Task task,
        Supplier<Script> parsed,
        List<TableUse> namedInFull,
        Optional<Summary> summary,
        boolean pastIsAnnotated,
        List<Problem> problems) {

    public ReadTask {
        namedInFull = List.copyOf(namedInFull);
        problems = List.copyOf(problems);
    }

    /** The statements that parsed, bound for {@link SampleDate}. There are none unless the task is SQL. */
    public Script script() {
        return parsed.get();
    }

    public boolean isBroken() {
        return problems.stream().anyMatch(Problem::isError);
    }
}
