package dev.daybreak.scheduler.trial;

import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.table.TableName;
import java.util.List;

/**
 * What a trial has found.
 *
 * @param id by which its tables can be queried
 * @param tasks in the order in which they were tried; none if nothing has changed
 */
public record TrialReport(String id, List<Tried> tasks, List<Compared> tables) {
    public enum State {
        SUCCEEDED,
        FAILED,
        BLOCKED,
        /** Nothing that it uses differs, so it was not run. */
        UNAFFECTED,
        /** Its result cannot be known. */
        NOT_RUN;

        public boolean isTrouble() {
            return this == FAILED || this == BLOCKED;
        }
    }

    public record Tried(InstanceKey key, State state, String reason) {}

    /** @param remark what people should know of the rows that stand for "before" */
    public record Compared(InstanceKey writer, TableName table, TableDiff diff, String remark) {}

    public boolean hasTrouble() {
        return tasks.stream().anyMatch(task -> task.state().isTrouble());
    }

    public boolean differs() {
        return tables.stream().anyMatch(table -> table.diff().differs());
    }
}
