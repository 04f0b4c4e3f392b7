package dev.daybreak.scheduler.watermark;

import static dev.daybreak.migrations.jooq.Tables.SCHEDULE_PLAN;
import static dev.daybreak.migrations.jooq.Tables.TASK_WATERMARK;

import org.jooq.DSLContext;

/** Gives a renamed task's watermark to its new name, in the caller's transaction. */
public final class WatermarkRename {
    private WatermarkRename() {}

    public static void apply(DSLContext tx, String from, String to) {
        if (tx.fetchExists(TASK_WATERMARK, TASK_WATERMARK.TASK.eq(from))) {
            tx.deleteFrom(TASK_WATERMARK).where(TASK_WATERMARK.TASK.eq(to)).execute();
            tx.update(TASK_WATERMARK)
                    .set(TASK_WATERMARK.TASK, to)
                    .where(TASK_WATERMARK.TASK.eq(from))
                    .execute();
        }
        // The stored plan now fits no version of the project, so no server starts anything until one has planned anew.
        tx.update(SCHEDULE_PLAN)
                .set(SCHEDULE_PLAN.PROJECT_VERSION, "")
                .set(SCHEDULE_PLAN.REVISION, SCHEDULE_PLAN.REVISION.plus(1))
                .where(SCHEDULE_PLAN.PROJECT_VERSION.isNotNull())
                .execute();
    }
}
