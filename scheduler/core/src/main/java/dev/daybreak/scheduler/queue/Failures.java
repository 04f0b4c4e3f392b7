package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;

import dev.daybreak.project.config.Redaction;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.Standing;
import java.util.Optional;

/**
 * Ends a failed attempt, and either queues a retry or fails the instance. Every kind of failure comes through here, so
 * a final one always queues its alert in the same transaction.
 */
final class Failures {

    private Failures() {}

    /** The caller has made sure that the lease still holds. */
    static Standing retryOrFail(QueueChange change, Lease lease, Outcome.Failed failure, RetryPolicy policy) {
        String reason = failure.message();
        Transitions transitions = change.transitions();
        if (failure.isOutOfMemory()) {
            Leases.suspect(change, ATTEMPT.ID.eq(lease.attemptId()));
        }
        transitions.endAttempt(lease, failure.ending(), reason, failure.problem());
        Optional<RetryPolicy.Retry> retry = policy.after(failure, lease);
        if (retry.isPresent()) {
            transitions.requeue(lease.work(), reason, retry.get());
            return new Standing(
                    InstanceState.WAITING,
                    retry.get().free() ? reason : retry.get().note());
        }
        transitions.close(lease.work(), failure.ending().state(), reason, lease.startedAt());
        change.alerts().failed(lease, failure);
        return new Standing(failure.ending().state(), reason);
    }

    /** The same, called by the process that ran the attempt. Its message may quote a secret, which is blanked first. */
    static Standing retryOrFail(QueueChange change, Attempt attempt, Outcome.Failed failure) {
        Outcome.Failed told = failure.redactedBy(Redaction.of(attempt.project().config()));
        attempt.log().line(told.message());
        return retryOrFail(
                change,
                attempt.lease(),
                told,
                RetryPolicy.of(attempt.project(), attempt.key().task()));
    }
}
