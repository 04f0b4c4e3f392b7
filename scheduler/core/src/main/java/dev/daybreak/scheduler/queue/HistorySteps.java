package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.HELD_DATA;
import static dev.daybreak.migrations.jooq.Tables.PENDING_EXPORT;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.TASK_SCRIPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_SPAN;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static dev.daybreak.migrations.jooq.Tables.WORK_EDGE;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.quality.QualityStore;
import dev.daybreak.scheduler.query.InstanceRows;
import java.time.Instant;
import java.util.List;
import org.jooq.Condition;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/**
 * Deletes logs, instances and requests that are past their retention. A method that takes {@code most} removes no more
 * than that many and returns the number, so that housekeeping can work in short turns.
 */
public final class HistorySteps {
    private static final String REMOVED_LOG = "This log was removed after retention.logs.\n";

    /** The batch is small, since it holds the queue's lock and every publish waits for that. */
    private static final int INSTANCES_A_TURN = 50;

    /** Removing a failed instance that another waits for would let that one run. */
    private static final Condition NOT_NEEDED = DSL.and(
            TASK_INSTANCE.RUNNING_ATTEMPT.isNull(),
            DSL.not(InstanceRows.HAS_OPEN_WORK),
            notNamedBy(WORK_EDGE.INSTANCE_ID),
            notNamedBy(HELD_DATA.INSTANCE_ID),
            notNamedBy(PENDING_EXPORT.INSTANCE_ID));

    private final WorkQueue queue;

    HistorySteps(WorkQueue queue) {
        this.queue = queue;
    }

    /** Removes the logs and scripts of old attempts, and keeps the record of how each ended. */
    public int forgetLogs(Instant before, int most) {
        return queue.db()
                .update(ATTEMPT)
                .set(ATTEMPT.LOG, REMOVED_LOG)
                .set(ATTEMPT.SCRIPT, "")
                .where(ATTEMPT.FINISHED_AT.lt(before), ATTEMPT.LOG.ne(REMOVED_LOG))
                .limit(most)
                .execute();
    }

    /**
     * Removes old instances with their attempts and check results. The tasks' watermarks stay, so the schedule does not
     * take the removed times for missed ones.
     */
    public int forgetInstances(Instant before, int most) {
        Condition old = DSL.coalesce(TASK_INSTANCE.FINISHED_AT, TASK_INSTANCE.SCHEDULED_AT)
                .lt(before)
                .and(NOT_NEEDED);
        // The search reads all instances, so it is made before taking the lock, under which they are checked again.
        List<Long> found = queue.db()
                .select(TASK_INSTANCE.ID)
                .from(TASK_INSTANCE)
                .where(old)
                .limit(most)
                .fetch(TASK_INSTANCE.ID);
        return Lists.partition(found, INSTANCES_A_TURN).stream()
                .mapToInt(
                        ids -> forget(InstanceRows.among(TASK_INSTANCE.ID, ids).and(old)))
                .sum();
    }

    /** Removes old requests, except those that still have work waiting behind a failure or a block. */
    public int forgetRequests(Instant before, int most) {
        return queue.change(change -> change.db()
                .deleteFrom(REQUEST)
                .where(REQUEST.FINISHED_AT.lt(before), REQUEST.NODE_ID.isNull())
                .andNotExists(RequestSteps.workOfRequest(WORK.OUTCOME.isNull()))
                .limit(most)
                .execute());
    }

    /** Removes the stored scripts that no remaining instance was computed with. */
    public void forgetScripts() {
        queue.run(change -> change.db()
                .deleteFrom(TASK_SCRIPT)
                .whereNotExists(DSL.selectOne()
                        .from(TASK_INSTANCE)
                        .where(TASK_INSTANCE.FINGERPRINT.eq(TASK_SCRIPT.FINGERPRINT)))
                .execute());
    }

    private int forget(Condition instances) {
        return queue.change(change -> {
            List<InstanceKey> removed = change.db()
                    .deleteFrom(TASK_INSTANCE)
                    .where(instances)
                    .returningResult(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                    .fetch(InstanceRows::key);
            QualityStore.forgetResults(change.db(), removed);
            removed.stream()
                    .collect(toMap(InstanceKey::task, InstanceKey::bizdate, Comparators::max))
                    .forEach((task, last) -> change.db()
                            .update(TASK_SPAN)
                            .set(TASK_SPAN.FORGOTTEN_THROUGH, DSL.greatest(TASK_SPAN.FORGOTTEN_THROUGH, DSL.val(last)))
                            .where(TASK_SPAN.TASK.eq(task))
                            .execute());
            return removed.size();
        });
    }

    private static Condition notNamedBy(TableField<?, Long> column) {
        return DSL.notExists(DSL.selectOne().from(column.getTable()).where(column.eq(TASK_INSTANCE.ID)));
    }
}
