package dev.daybreak.scheduler.watermark;

import static dev.daybreak.migrations.jooq.Tables.SCHEDULE_PLAN;
import static dev.daybreak.migrations.jooq.Tables.TASK_WATERMARK;

import dev.daybreak.migrations.jooq.tables.records.SchedulePlanRecord;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Stores how far the schedule has been planned, as a whole ({@link PlanMark}) and for each task. A task's watermark is
 * the time up to which its scheduled times have been queued or left out, so a server that restarts knows where to go
 * on. A watermark only advances, unless the clock was wrong.
 */
public record Watermarks(DSLContext db) {

    // One statement, so that a server that freezes in the middle holds no lock. The watermarks of tasks that are gone
    // or manual advance too, so that bringing one back does not run the time in between.
    private static final String ADVANCE = """
            with planned as (
                update schedule_plan
                set revision = revision + {1}, project_version = {2}, replan_at = {3}, reconciled_at = {4}
                where revision = {0} returning revision),
            advanced as (update task_watermark set watermark = {5} from planned where watermark < {5}),
            added as (insert into task_watermark select unnest({6}), {5}, {7} from planned on conflict do nothing)
            select revision from planned
            """;

    public static Watermarks of(StateDatabase state) {
        return new Watermarks(state.dsl());
    }

    public PlanMark plan() {
        SchedulePlanRecord row = db.fetchSingle(SCHEDULE_PLAN);
        return row.getProjectVersion() == null
                ? PlanMark.NONE
                : new PlanMark(row.getRevision(), row.getProjectVersion(), row.getReplanAt(), row.getReconciledAt());
    }

    /** For each task, the time up to which all its times have been dealt with. */
    public Map<String, Instant> ofTasks() {
        return db.fetch(TASK_WATERMARK).intoMap(TASK_WATERMARK.TASK, TASK_WATERMARK.WATERMARK);
    }

    /** Takes back the times after this one, which the schedule dealt with under a clock that was ahead. */
    public void rewind(Instant time, LocalDate bizdate) {
        db.update(TASK_WATERMARK)
                .set(TASK_WATERMARK.WATERMARK, time)
                .set(TASK_WATERMARK.FIRST_DATE, DSL.least(TASK_WATERMARK.FIRST_DATE, DSL.val(bizdate)))
                .where(TASK_WATERMARK.WATERMARK.gt(time))
                .execute();
        db.update(SCHEDULE_PLAN)
                .set(SCHEDULE_PLAN.REVISION, SCHEDULE_PLAN.REVISION.plus(1))
                .set(SCHEDULE_PLAN.REPLAN_AT, time)
                .set(SCHEDULE_PLAN.RECONCILED_AT, time.minusMillis(1))
                .where(SCHEDULE_PLAN.RECONCILED_AT.gt(time))
                .execute();
    }

    /** Returns false, and changes nothing, if another server has stored a new plan since the move was worked out. */
    public boolean advance(Advance move) {
        return db.fetch(
                        ADVANCE,
                        DSL.val(move.from().revision()),
                        DSL.val(move.isNewPlan() ? 1 : 0),
                        DSL.val(move.projectVersion()),
                        DSL.val(move.replanAt()),
                        DSL.val(move.reconciledAt()),
                        DSL.val(move.completeUpTo().orElse(null), Instant.class),
                        DSL.val(move.tasks().toArray(String[]::new)),
                        DSL.val(move.firstDate()))
                .isNotEmpty();
    }
}
