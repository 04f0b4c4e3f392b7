package dev.daybreak.scheduler.reader;

import com.google.common.base.Stopwatch;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Supervises one query while it waits for its turn and while it runs. It ends the query when somebody cancels it, when
 * a time limit passes, or when the client has gone.
 */
final class Watch {
    private static final Duration PERIOD = Duration.ofMillis(100);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final BooleanSupplier readerHasLeft;
    private @Nullable RuntimeException stopped;
    private Runnable cancelWork = () -> {};

    Watch(BooleanSupplier readerHasLeft) {
        this.readerHasLeft = readerHasLeft;
    }

    /** Asks the query to stop, and returns without waiting. Any thread may call it. */
    void cancel(String why) {
        stop(new Unanswered(Unanswered.Reason.CANCELLED, why));
    }

    void awaitTurn(Places.Ticket ticket, int places) throws InterruptedException {
        Stopwatch waited = Stopwatch.createStarted();
        while (!ticket.await(places, PERIOD)) {
            noticeLeaving();
            throwIfStopped();
            if (waited.elapsed().compareTo(LONGEST_WAIT) > 0) {
                throw new Unanswered(
                        Unanswered.Reason.BUSY,
                        "other queries kept every place for " + Wording.duration(LONGEST_WAIT)
                                + "; try again in a moment");
            }
        }
        noticeLeaving();
        throwIfStopped();
    }

    /**
     * Does the work on another thread. It returns only when that has really ended, so that the query keeps its place
     * for as long as it uses anything.
     *
     * @param key the setting in daybreak.yml that gives the time limit, for the error's message
     */
    <T> T over(Callable<T> work, ExecutorService threads, Duration limit, String key) throws InterruptedException {
        Stopwatch ran = Stopwatch.createStarted();
        Future<T> result = threads.submit(work);
        while (true) {
            try {
                return result.get(PERIOD.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                noticeLeaving();
                if (ran.elapsed().compareTo(limit) > 0) {
                    stop(new DaybreakException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "this query was ended after " + Wording.duration(limit)
                                    + "; read fewer partitions, or raise `" + key + "` in daybreak.yml"));
                }
            } catch (ExecutionException e) {
                throwIfStopped();
                throw e.getCause() instanceof RuntimeException failure
                        ? failure
                        : new IllegalStateException(e.getCause());
            }
        }
    }

    /** Sets the action that cancels the running work. Throws if the query has been stopped already. */
    synchronized void follow(Runnable cancel) {
        cancelWork = cancel;
        throwIfStopped();
    }

    private void noticeLeaving() {
        if (readerHasLeft.getAsBoolean()) {
            cancel("the reader went away");
        }
    }

    private synchronized void stop(RuntimeException why) {
        if (stopped == null) {
            stopped = why;
        }
        cancelWork.run();
    }

    private synchronized void throwIfStopped() {
        if (stopped != null) {
            throw stopped;
        }
    }
}
