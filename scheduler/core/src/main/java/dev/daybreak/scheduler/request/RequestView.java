package dev.daybreak.scheduler.request;

import java.time.Instant;
import java.util.Optional;

/**
 * A run or a backfill as it stands.
 *
 * @param origin the request that was first asked for, if this one resumes it
 * @param resumedAs the latest request that has gone on with this one's work
 * @param recorded whether its instances are known; those of a request that an earlier version ended are not
 */
public record RequestView(
        long id,
        Request request,
        RequestState state,
        String requestedBy,
        Instant createdAt,
        Optional<Instant> finishedAt,
        Progress progress,
        Optional<Long> origin,
        Optional<Long> resumedAs,
        boolean recorded) {

    /** The request that was first asked for, which may be this one. */
    public long firstId() {
        return origin.orElse(id);
    }

    /** Whether it has done everything that was asked for. */
    public boolean succeeded() {
        return state == RequestState.FINISHED && progress.failed() + progress.blocked() + progress.waiting() == 0;
    }

    /** Whether it is over with something left to do, and nothing has taken that up. */
    public boolean isUnfinished() {
        return state != RequestState.ACTIVE && !succeeded() && resumedAs.isEmpty();
    }

    public boolean isResumable() {
        return isUnfinished() && recorded;
    }

    /** Such as {@code backfill 12}. */
    public String name() {
        return request.kind().command() + " " + id;
    }
}
