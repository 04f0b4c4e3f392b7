package dev.daybreak.scheduler.unit;

import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.project.unit.TestFiles;
import dev.daybreak.sql.table.TableName;
import java.time.Duration;
import java.util.Map;

/**
 * What came of one test.
 *
 * @param message why it has not passed, in one line
 * @param diffs the tables whose rows are not the expected ones; in each diff, the expected rows are the "before"
 */
public record TestResult(
        String path, String task, Status status, String message, Map<TableName, TableDiff> diffs, Duration elapsed) {
    public enum Status {
        PASSED,
        /** The task did something else than the test expects. */
        FAILED,
        /** The test itself is wrong. */
        INVALID
    }

    public String name() {
        return TestFiles.nameOf(path);
    }
}
