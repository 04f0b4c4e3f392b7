package dev.daybreak.scheduler.submission;

import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.request.Progress;
import java.time.Duration;
import java.util.Optional;

/** A submitted request. Safe for several threads. */
public interface RequestHandle {
    long id();

    /** Asks the database, so call it a few times a second at most. */
    Progress progress();

    /** Waits for the end, but no longer than this. */
    Optional<RequestSummary> await(Duration patience) throws InterruptedException;

    RequestSummary await() throws InterruptedException;

    /**
     * Returns at once. Running attempts are stopped and publish nothing; instances that have not started return to
     * what they were.
     */
    void cancel();
}
