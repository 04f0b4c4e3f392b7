package dev.daybreak.scheduler.dispatch;

import static java.util.Objects.requireNonNull;

import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.RequestQueries;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.Submissions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A run or a backfill that this process owns. The command that submitted it waits on this handle or cancels it, and the
 * {@link Dispatcher} carries out the cancellation, or ends the request once nothing more can run.
 */
final class ActiveRequest implements RequestHandle {
    private final long id;
    private final Request request;
    private final Lane lane;
    private final WorkQueue queue;
    private final Submissions submissions;
    private final RequestQueries queries;
    private final Runnable wakeDispatcher;
    private final CompletableFuture<RequestSummary> summary = new CompletableFuture<>();
    private volatile @Nullable String cancellation;
    private boolean aborted;

    ActiveRequest(long id, Request request, Lane lane, WorkQueue queue, Runnable wakeDispatcher) {
        this.id = id;
        this.request = request;
        this.lane = lane;
        this.queue = queue;
        this.submissions = new Submissions(queue);
        this.queries = queue.queries().requests();
        this.wakeDispatcher = wakeDispatcher;
    }

    Lane lane() {
        return lane;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Progress progress() {
        return queries.find(id).orElseThrow().progress();
    }

    @Override
    public Optional<RequestSummary> await(Duration patience) throws InterruptedException {
        try {
            return Optional.of(summary.get(patience.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException notYet) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new RefusedException(
                    "the request was given up: " + requireNonNull(e.getCause()).getMessage(), e);
        }
    }

    @Override
    public RequestSummary await() throws InterruptedException {
        return await(Duration.ofMillis(Long.MAX_VALUE)).orElseThrow();
    }

    @Override
    public void cancel() {
        cancellation = "its request was cancelled";
        wakeDispatcher.run();
    }

    /** Cancels the request on the scheduler's own account, and tells its user why. */
    void refuse(String why) {
        if (cancellation == null) {
            lane.listener().warned("stopping, because " + why);
            cancellation = why;
            wakeDispatcher.run();
        }
    }

    /** Carries out a cancellation that was asked for, and returns whether there was one. */
    boolean abortIfCancelled() {
        String why = cancellation;
        if (why == null || aborted) {
            return false;
        }
        queue.requests().cancel(id, "interrupted: " + why);
        aborted = true;
        return true;
    }

    /** Call while none of its attempts runs here. Returns whether the request is over. */
    boolean endIfIdle() {
        if (!queries.isIdle(id) || submissions.replayLater(lane.project(), request, id, lane.listener())) {
            return false;
        }
        if (!queue.requests().finish(id)) {
            return false;
        }
        RequestSummary ended = queue.queries().instances().review(queries.summary(id), lane.project(), request);
        if (ended.state() == RequestState.ABANDONED) {
            lane.listener().warned("this process was silent for so long that another took it for dead");
        }
        summary.complete(ended);
        return true;
    }

    void giveUp(String why) {
        summary.completeExceptionally(new IllegalStateException(why));
    }
}
