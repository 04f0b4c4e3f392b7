package dev.daybreak.scheduler.queue;

import static com.google.common.base.Preconditions.checkState;
import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.PENDING_EXPORT;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.TASK_PAUSE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.sql.problem.Problem;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * The basic changes to attempts, work and instances, from which the steps of this package are built. Each notes the
 * instances that it touches, so that the work that waits for them is judged again before the commit.
 */
final class Transitions {
    private final QueueChange change;
    private final DSLContext db;

    Transitions(QueueChange change) {
        this.change = change;
        this.db = change.db();
    }

    /**
     * Ends an attempt that holds its lease, after which its process can change nothing more. The caller goes on to
     * {@link #close} or {@link #requeue} the work.
     */
    void endAttempt(Lease lease, AttemptEnding ending, String message, Optional<Problem> problem) {
        var update = db.update(ATTEMPT)
                .set(ATTEMPT.ENDING, ending.name())
                .set(ATTEMPT.MESSAGE, storable(problem.map(Problem::message).orElse(message)))
                .set(ATTEMPT.FINISHED_AT, change.now());
        if (problem.isPresent()) {
            update = update.set(ATTEMPT.ERROR_CODE, problem.get().code().name())
                    .set(ATTEMPT.ERROR_PATH, problem.get().path())
                    .set(ATTEMPT.ERROR_LINE, problem.get().position().line())
                    .set(ATTEMPT.ERROR_COLUMN, problem.get().position().column());
        }
        int ended = update.where(ATTEMPT.ID.eq(lease.attemptId()), ATTEMPT.ENDING.isNull())
                .execute();
        checkState(ended == 1, "attempt %s has ended before", lease.attemptId());
        if (ending != AttemptEnding.SUCCEEDED && lease.number() > 1) {
            // What the instance published before is still there, and no fresher than it was.
            db.update(TASK_INSTANCE)
                    .set(TASK_INSTANCE.STALE_REASON, DSL.coalesce(ATTEMPT.STALE_BEFORE, TASK_INSTANCE.STALE_REASON))
                    .from(ATTEMPT)
                    .where(ATTEMPT.ID.eq(lease.attemptId()), TASK_INSTANCE.ID.eq(ATTEMPT.INSTANCE_ID))
                    .andNotExists(
                            DSL.selectOne().from(PENDING_EXPORT).where(PENDING_EXPORT.INSTANCE_ID.eq(TASK_INSTANCE.ID)))
                    .execute();
        }
    }

    /**
     * Ends a piece of work for good. Other requests may want the same instance, and need not run it again if they are:
     *
     * <ul>
     *   <li>over, and have left it behind a failure;
     *   <li>the schedule, unless this attempt failed or ran ahead of its time;
     *   <li>a {@code --resume}, if this attempt succeeded.
     * </ul>
     */
    void close(QueuedWork work, InstanceState outcome, String reason, Instant startedAt) {
        Condition servesTheSchedule = work.isScheduled()
                ? DSL.trueCondition()
                : outcome == InstanceState.FAILED ? DSL.falseCondition() : TASK_INSTANCE.SCHEDULED_AT.le(startedAt);
        boolean served = record(work.instanceId(), outcome, reason, servesTheSchedule);
        Condition leftBehind = DSL.exists(DSL.selectOne()
                .from(REQUEST)
                .where(REQUEST.ID.eq(WORK.REQUEST_ID), REQUEST.STATE.eq(DSL.inline("HELD_UP"))));
        Condition scheduled = served ? WORK.REQUEST_ID.eq(QueuedWork.SCHEDULE) : DSL.falseCondition();
        closeWork(
                work.instanceId(), outcome, WORK.ID.eq(work.id()).or(leftBehind).or(scheduled));
        if (outcome == InstanceState.SUCCEEDED) {
            Resumption.keepSucceeded(change, work.instanceId());
        }
    }

    /** Ends an instance that is not running on a person's word, for every request that wanted it. */
    void closeForAll(long instanceId, InstanceState outcome, String reason) {
        record(instanceId, outcome, reason, DSL.trueCondition());
        closeWork(instanceId, outcome, DSL.trueCondition());
        db.update(TASK_INSTANCE)
                .setNull(TASK_INSTANCE.STALE_REASON)
                .where(TASK_INSTANCE.ID.eq(instanceId))
                .execute();
    }

    /** Puts work back after an attempt that did not succeed. */
    void requeue(QueuedWork work, String reason, RetryPolicy.Retry retry) {
        // The instance shows as waiting while its work is open; FAILED is what remains if that is withdrawn.
        record(work.instanceId(), InstanceState.FAILED, reason, DSL.falseCondition());
        Field<Integer> counter = retry.free() ? WORK.LOSSES : WORK.FAILURES;
        db.update(WORK)
                .set(WORK.RUNNING, false)
                .set(WORK.NOT_BEFORE, change.now().plus(retry.delay()))
                .set(WORK.NOTE, storable(retry.note()))
                .set(counter, counter.plus(1))
                .where(WORK.ID.eq(work.id()))
                .execute();
    }

    /** Gives up scheduled work that has not started, and releases what waits for it. */
    void skip(Collection<Long> instanceIds, String reason) {
        List<Long> skipped = db.update(WORK)
                .set(WORK.OUTCOME, InstanceState.SKIPPED.name())
                .where(InstanceRows.among(WORK.INSTANCE_ID, instanceIds), WORK.REQUEST_ID.eq(QueuedWork.SCHEDULE))
                .and(WORK.OUTCOME.isNull().and(WORK.RUNNING.isFalse()))
                .returningResult(WORK.INSTANCE_ID)
                .fetch(WORK.INSTANCE_ID);
        Condition neverEnded = TASK_INSTANCE.OUTCOME.isNull();
        db.update(TASK_INSTANCE)
                .set(TASK_INSTANCE.SERVED, true)
                .set(TASK_INSTANCE.REASON, DSL.when(neverEnded, reason).otherwise(TASK_INSTANCE.REASON))
                .set(TASK_INSTANCE.OUTCOME, DSL.coalesce(TASK_INSTANCE.OUTCOME, InstanceState.SKIPPED.name()))
                .where(InstanceRows.among(TASK_INSTANCE.ID, skipped))
                .execute();
        change.touch(skipped);
    }

    /** Deletes work that is open and not running. Its instances return to what they were, which may be nothing. */
    void withdraw(Condition work) {
        List<Long> instances = db.deleteFrom(WORK)
                .where(work, WORK.OUTCOME.isNull(), WORK.RUNNING.isFalse())
                .returningResult(WORK.INSTANCE_ID)
                .fetch(WORK.INSTANCE_ID);
        if (!instances.isEmpty()) {
            db.deleteFrom(TASK_INSTANCE)
                    .where(InstanceRows.among(TASK_INSTANCE.ID, instances), TASK_INSTANCE.OUTCOME.isNull())
                    .andNot(InstanceRows.HAS_OPEN_WORK)
                    .execute();
            change.touch(instances);
        }
    }

    /** Makes the work that servers run agree with the list of paused tasks. Runs and backfills ignore that list. */
    void applyPauses() {
        Field<Boolean> taskIsPaused = DSL.field(DSL.exists(DSL.selectOne()
                .from(TASK_INSTANCE)
                .join(TASK_PAUSE)
                .on(TASK_PAUSE.TASK.eq(TASK_INSTANCE.TASK))
                .where(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))));
        change.touch(db.update(WORK)
                .set(WORK.PAUSED, taskIsPaused)
                .setNull(WORK.WAITING_SINCE)
                .from(REQUEST)
                .where(REQUEST.ID.eq(WORK.REQUEST_ID), REQUEST.NODE_ID.isNull())
                .and(WORK.OUTCOME.isNull().and(WORK.PAUSED.ne(taskIsPaused)))
                .returningResult(WORK.INSTANCE_ID)
                .fetch(WORK.INSTANCE_ID));
    }

    /** Stores how the instance last ended. Returns whether the schedule is done with the instance. */
    private boolean record(long instanceId, InstanceState outcome, String reason, Condition servesTheSchedule) {
        change.touch(List.of(instanceId));
        var row = db.update(TASK_INSTANCE)
                .set(TASK_INSTANCE.OUTCOME, outcome.name())
                .set(TASK_INSTANCE.REASON, storable(reason))
                .setNull(TASK_INSTANCE.RUNNING_ATTEMPT)
                .setNull(TASK_INSTANCE.REFUSAL)
                .setNull(TASK_INSTANCE.REFUSED_AT)
                .set(TASK_INSTANCE.EXCUSED, false)
                .set(TASK_INSTANCE.FINISHED_AT, DSL.coalesce(TASK_INSTANCE.FINISHED_AT, change.now()))
                .set(TASK_INSTANCE.SERVED, DSL.field(servesTheSchedule.or(TASK_INSTANCE.SERVED)))
                .where(TASK_INSTANCE.ID.eq(instanceId))
                .returningResult(TASK_INSTANCE.SERVED, TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .fetchSingle();
        change.refusals().reconsider(InstanceRows.key(row));
        return row.value1();
    }

    private void closeWork(long instanceId, InstanceState outcome, Condition which) {
        db.update(WORK)
                .set(WORK.OUTCOME, outcome.name())
                .set(WORK.RUNNING, false)
                .where(WORK.INSTANCE_ID.eq(instanceId), WORK.OUTCOME.isNull(), which)
                .execute();
    }

    /** PostgreSQL's text cannot hold the NUL that a message may quote from a user's data. */
    static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }
}
