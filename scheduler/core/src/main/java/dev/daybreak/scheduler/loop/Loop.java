package dev.daybreak.scheduler.loop;

import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats a round of work on a thread of its own, until it is closed. Whatever a round throws is reported, and the next
 * round comes all the same.
 *
 * <p>An exception is an ordinary failure, such as a database that is away. An {@link Error} means that Daybreak itself
 * is broken or out of memory, so the loop counts as dead until a later round gets through.
 */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final Duration LAST_ROUND = Duration.ofSeconds(5);

    private final String name;
    private final Duration period;
    private final Runnable round;
    private final Consumer<Error> onDeath;
    private final Semaphore hurry = new Semaphore(0);
    private final Thread thread;
    private volatile boolean open = true;
    private volatile boolean broken;
    private boolean reported;
    private boolean failing;

    Loop(String name, Duration period, Runnable round, Consumer<Error> onDeath) {
        this.name = name;
        this.period = period;
        this.round = round;
        this.onDeath = onDeath;
        this.thread = Threads.named(name).newThread(this::repeat);
    }

    /** The first round comes after one period, or at the first {@link #hurry}. */
    public Loop start() {
        thread.start();
        return this;
    }

    /** Runs a round now, or as soon as the present one has ended. That does not put off the next regular round. */
    public void hurry() {
        hurry.release();
    }

    String name() {
        return name;
    }

    boolean isDead() {
        return open && (broken || thread.getState() == Thread.State.TERMINATED);
    }

    private void repeat() {
        long due = System.nanoTime() + period.toNanos();
        try {
            while (open) {
                long left = due - System.nanoTime();
                boolean hurried = left > 0 && hurry.tryAcquire(left, TimeUnit.NANOSECONDS);
                hurry.drainPermits();
                if (open) {
                    runRound();
                }
                if (!hurried) {
                    due = System.nanoTime() + period.toNanos();
                }
            }
        } catch (InterruptedException e) {
            if (open) {
                LOG.error("The loop '{}' was interrupted, and has ended", name);
            }
            Thread.currentThread().interrupt();
        }
    }

    /** Only the first of a run of failures is reported, so that a fault which lasts does not flood the log. */
    private void runRound() {
        try {
            round.run();
            if (broken) {
                LOG.info("The loop '{}' works again", name);
            }
            failing = false;
            broken = false;
            reported = false;
        } catch (RuntimeException e) {
            if (!failing && open && !StateUnavailableException.isCauseOf(e)) {
                LOG.warn("The loop '{}' failed, and will be tried again: {}", name, DaybreakException.describe(e));
            }
            LOG.debug("The loop '{}' failed", name, e);
            failing = true;
        } catch (Error e) {
            broken = true;
            reported = reported || report(e);
        }
    }

    private boolean report(Error cause) {
        try {
            LOG.error("The loop '{}' has died, and will be tried again", name, cause);
            onDeath.accept(cause);
            return true;
        } catch (RuntimeException | Error e) {
            // Memory may still be short. The loop lives on, and reports at its next failure.
            return false;
        }
    }

    /** Starts no further round, and returns at once. */
    public void stop() {
        open = false;
        hurry();
    }

    /** Stops, and waits for a round that is under way. One that takes longer than this is interrupted. */
    public void close(Duration patience) {
        stop();
        try {
            thread.join(patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }

    @Override
    public void close() {
        close(LAST_ROUND);
    }
}
