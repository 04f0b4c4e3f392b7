package dev.daybreak.project.validate;

import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.advice.Advice;
import dev.daybreak.sql.advice.TaskFacts;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/** What the rest of the project means for the advice on one task. */
record TaskSurroundings(Project project, BoundTask bound) implements TaskFacts {
    @Override
    public ProjectNames names() {
        return project.config().names();
    }

    @Override
    public LocalDate bizdate() {
        return SampleDate.BIZDATE;
    }

    @Override
    public boolean isScheduled() {
        return !bound.task().schedule().isManual();
    }

    @Override
    public boolean isReadByOtherTasks(TableName table) {
        return project.graph().readers(bound.template(table)).stream()
                .anyMatch(reader -> !reader.equals(bound.task().name()));
    }

    @Override
    public boolean isExcludedOutput(TableName table) {
        return bound.task().tables().has(bound.template(table), Role.EXCLUDED_OUTPUT);
    }

    @Override
    public List<Set<String>> uniqueKeys(TableName table) {
        return TableKeys.ofRules(project, table).stream().map(Set::copyOf).toList();
    }

    /** Excluded inputs that another task fills. An exclusion that prevents a cycle, or changes no order, is fine. */
    List<Problem> cutEdges() {
        Task task = bound.task();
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
