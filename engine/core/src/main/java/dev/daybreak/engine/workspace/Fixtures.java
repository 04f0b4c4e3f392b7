package dev.daybreak.engine.workspace;

import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.transfer.stage.TextRows;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableSchema;
import java.util.Optional;

/** Gives a workspace tables with rows that were typed, or kept in a file, as a test does. */
public final class Fixtures {
    private final PlanRunner runner;
    private final Transfers transfers;

    Fixtures(PlanRunner runner, Transfers transfers) {
        this.runner = runner;
        this.transfers = transfers;
    }

    public void create(TableSchema table) {
        runner.visit(new Plan.CreateTable(table, false, Optional.empty(), Optional.empty()));
    }

    /** Each row has a value for every partition key. Returns the number of rows. */
    public long add(TableSchema table, TextRows rows) {
        var target = new Target(table, Partition.WHOLE_TABLE, false);
        return rows.rows().isEmpty() ? 0 : runner.insert(target, transfers.load(rows, runner.stageTarget(target)));
    }

    /** @param fixed the values of the partition keys that the file lacks */
    public long add(TableSchema table, Partition fixed, FileLayout file) {
        return runner.visit(new Plan.LoadFiles(new Target(table, fixed, false), file))
                .rowsWritten()
                .orElseThrow();
    }
}
