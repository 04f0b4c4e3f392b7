package dev.daybreak.project.graph;

import dev.daybreak.project.config.Located;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds inputs that no task produces. That is a warning for a table that a script reads, since it may be filled from
 * outside, and an error for a table that {@code extra_input} names.
 */
public final class Producers {
    /** Each suggestion compares with every output, which a project with thousands of external tables cannot afford. */
    private static final int MOST_SUGGESTIONS = 20;

    private final TaskGraph graph;
    private final Predicate<TableName> accountedFor;
    private int suggestions;

    /** {@code accountedFor} picks the tables that get their rows in a way the graph cannot see. */
    public Producers(TaskGraph graph, Predicate<TableName> accountedFor) {
        this.graph = graph;
        this.accountedFor = accountedFor;
    }

    public List<Problem> missingFor(Task task) {
        List<Problem> problems = new ArrayList<>();
        for (TableName table : task.tables().inputs()) {
            if (graph.producers(table).isEmpty() && !accountedFor.test(table)) {
                Located use = task.tables().mention(table);
                problems.add(
                        task.tables().has(table, Role.REQUIRED)
                                ? use.error(
                                        ErrorCode.NO_PRODUCER, "no task has " + table + " as an output" + hint(table))
                                : use.warning(
                                        ErrorCode.NO_PRODUCER,
                                        "no task has " + table + " as an output, so nothing waits for it"
                                                + hint(table)));
            }
        }
        return problems;
    }

    private String hint(TableName table) {
        if (!graph.writers(table).isEmpty()) {
            return "; " + graph.writers(table).first() + " writes it under --@exclude_output";
        }
        if (!table.namespace().isEmpty()
                && !graph.producers(new TableName("", table.name())).isEmpty()) {
            return "; if " + table.namespace() + " is this project, say so under project or aliases in daybreak.yml";
        }
        if (graph.order().contains(table.name())) {
            return "; to wait for the task of that name, give it --@extra_output=" + table;
        }
        return suggestions++ < MOST_SUGGESTIONS
                ? Suggestions.didYouMean(
                        table.toString(),
                        graph.outputs().stream().map(TableName::toString).toList())
                : "";
    }
}
