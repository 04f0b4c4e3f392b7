package dev.daybreak.scheduler.quality;

import static dev.daybreak.migrations.jooq.Tables.CHECK_METRIC;
import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;
import static dev.daybreak.migrations.jooq.Tables.CHECK_SHAPE;

import org.jooq.DSLContext;

/** Gives a renamed task's check results and metrics to its new name, in the caller's transaction. */
public final class QualityRename {
    private QualityRename() {}

    public static void apply(DSLContext tx, String from, String to) {
        // Metrics outlive instances, so a task that had the new name long ago may have left some.
        tx.deleteFrom(CHECK_METRIC).where(CHECK_METRIC.TASK.eq(to)).execute();
        tx.update(CHECK_METRIC)
                .set(CHECK_METRIC.TASK, to)
                .where(CHECK_METRIC.TASK.eq(from))
                .execute();
        tx.deleteFrom(CHECK_SHAPE).where(CHECK_SHAPE.TASK.eq(to)).execute();
        tx.update(CHECK_SHAPE)
                .set(CHECK_SHAPE.TASK, to)
                .where(CHECK_SHAPE.TASK.eq(from))
                .execute();
        tx.update(CHECK_OUTCOME)
                .set(CHECK_OUTCOME.TASK, to)
                .where(CHECK_OUTCOME.TASK.eq(from))
                .execute();
    }
}
