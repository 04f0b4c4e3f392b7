package dev.daybreak.project.validate;

import dev.daybreak.project.BoundTask;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.advice.TaskFacts;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Answers the questions that the advice on one task asks about the rest of the project, such as whether other tasks
 * read a table.
 */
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

    /**
     * All that checking a task takes from the other tasks, apart from schemas, as a text that changes when any of it does.
     *
     * @param asked the tables whose schemas the task's statements have asked for
     */
    static String facts(Project project, Task task, Set<TableName> asked) {
        StringBuilder facts = new StringBuilder();
        for (TableName table : task.tables().uses().keySet()) {
            Set<String> readers = project.graph().readers(table);
            facts.append(readers.isEmpty() ? '0' : readers.equals(Set.of(task.name())) ? '1' : '2');
        }
        for (TableName table : new TreeSet<>(asked)) {
            facts.append(TableKeys.ofRules(project, table));
        }
        return facts.toString();
    }
}
