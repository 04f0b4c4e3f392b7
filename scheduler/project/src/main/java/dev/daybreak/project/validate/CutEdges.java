package dev.daybreak.project.validate;

import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.advice.Advice;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.TableName;
import java.util.List;

/**
 * Finds a task's excluded inputs that another task fills, since the script may then read them too early. An exclusion that
 * prevents a cycle, or changes no order, is fine.
 */
record CutEdges(Project project, Task task) {

    List<Problem> warnings() {
        return task.tables().with(Role.EXCLUDED_INPUT).stream()
                .flatMap(table -> project.graph().writers(table).stream()
                        .filter(writer -> !project.task(writer).tables().has(table, Role.ONLY_CREATED))
                        .filter(writer -> !waitsFor(task.name(), writer) && !waitsFor(writer, task.name()))
                        .filter(writer ->
                                !project.graph().previousCycles(task.name()).contains(writer))
                        .limit(1)
                        .map(writer -> task.tables()
                                .mention(table)
                                .warning(Advice.EDGE_CUT, cutMessage(table, project.task(writer)))))
                .toList();
    }

    private static String cutMessage(TableName table, Task writer) {
        return "the task " + writer.name() + " fills " + table + ", so with this exclusion the script may read it"
                + " before it is ready; remove the exclude_input"
                + (writer.tables().has(table, Role.EXCLUDED_OUTPUT) ? ", and that task's exclude_output" : "");
    }

    private boolean waitsFor(String task, String other) {
        return project.graph().reliesOn(task, other);
    }
}
