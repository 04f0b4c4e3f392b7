package dev.daybreak.scheduler.decision;

import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides whether an attempt that published nothing is followed by another. Which endings and errors deserve one is
 * said by {@link AttemptEnding} and by the error's code; this adds how many the task may have.
 *
 * @param freeReruns whether an attempt that ended through no fault of the task may run again
 */
public record RetryPolicy(int retries, Duration delay, boolean freeReruns) {

    public static final RetryPolicy NEVER = new RetryPolicy(0, Duration.ZERO, false);
    public static final RetryPolicy ONLY_FREE_RERUNS = new RetryPolicy(0, Duration.ZERO, true);

    /**
     * A further attempt.
     *
     * @param free whether it leaves the task's retries untouched
     * @param note why the instance waits until then; empty if it need not wait
     */
    public record Retry(Duration delay, boolean free, String note) {}

    /** A task that has left the project is not tried again. */
    public static RetryPolicy of(Project project, String task) {
        return project.find(task)
                .map(Task::options)
                .map(options -> new RetryPolicy(options.retries(), options.retryDelay(), true))
                .orElse(NEVER);
    }

    /** Empty if the failure is final. */
    public Optional<Retry> after(Outcome.Failed failure, Lease lease) {
        boolean crowdedOut = failure.isOutOfMemory() && !lease.alone();
        if (freeReruns && (crowdedOut || lease.losses() < failure.ending().freeReruns())) {
            return Optional.of(new Retry(Duration.ZERO, true, ""));
        }
        if (failure.usesRetries() && lease.failures() < retries) {
            String note = "waiting %s for retry %d of %d, after: %s"
                    .formatted(Wording.duration(delay), lease.failures() + 1, retries, failure.message());
            return Optional.of(new Retry(delay, false, note));
        }
        return Optional.empty();
    }
}
