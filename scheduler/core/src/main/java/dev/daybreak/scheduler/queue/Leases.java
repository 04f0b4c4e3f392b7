package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.query.InstanceRows;
import java.util.List;
import org.jooq.Condition;

/**
 * Checks and revokes the leases of running attempts. A lease is an attempt's right to publish, and lasts until its row
 * has an ending. Attempts end only under the queue's lock, so an answer stays true for the rest of a
 * {@link QueueChange}.
 */
final class Leases {

    private Leases() {}

    static boolean holds(QueueChange change, Lease lease) {
        return change.db().fetchExists(ATTEMPT, ATTEMPT.ID.eq(lease.attemptId()), ATTEMPT.ENDING.isNull());
    }

    /**
     * Makes the instances of some running attempts run alone the next time, since any of them may be what killed the
     * process or used up its memory.
     */
    static void suspect(QueueChange change, Condition attempts) {
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.RUNS_ALONE, true)
                .from(ATTEMPT)
                .where(ATTEMPT.INSTANCE_ID.eq(TASK_INSTANCE.ID), ATTEMPT.ENDING.isNull(), attempts)
                .execute();
    }

    /** Ends the running attempts that meet a condition, whichever process has them. That process stops them. */
    static void revoke(QueueChange change, Condition attempts, Outcome.Failed failure, RetryPolicy policy) {
        List<Lease> leases = change.db()
                .select(ATTEMPT.ID, ATTEMPT.NUMBER, ATTEMPT.STARTED_AT, WORK, TASK_INSTANCE)
                .from(ATTEMPT)
                .join(WORK)
                .on(WORK.INSTANCE_ID.eq(ATTEMPT.INSTANCE_ID), WORK.REQUEST_ID.eq(ATTEMPT.REQUEST_ID))
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(ATTEMPT.INSTANCE_ID))
                .where(ATTEMPT.ENDING.isNull(), attempts)
                .fetch(row -> new Lease(
                        row.value1(),
                        row.value2(),
                        InstanceRows.work(row.value4(), InstanceRows.key(row.value5())),
                        row.value4().getFailures(),
                        row.value4().getLosses(),
                        // Only the process that runs an attempt has a use for this.
                        false,
                        row.value3()));
        for (Lease lease : leases) {
            Failures.retryOrFail(change, lease, failure, policy);
            change.noteOthersAttemptsEnded();
        }
    }
}
