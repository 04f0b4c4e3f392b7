package dev.daybreak.scheduler.alert.outbox;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.daybreak.scheduler.loop.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A PostgreSQL advisory lock that lets only one process at a time send on a channel. It lasts until the transaction
 * ends. PostgreSQL ends a holder's session after three idle minutes, so a frozen process cannot keep the channel. A
 * healthy holder that waits for a slow receiver therefore sends a query every second.
 */
final class ChannelLock {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelLock.class);
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final Duration PULSE = Duration.ofSeconds(1);

    private final DSLContext tx;

    private ChannelLock(DSLContext tx) {
        this.tx = tx;
    }

    /**
     * Takes the lock. If another process holds it for longer than {@code patience}, this throws an exception that
     * {@link #wasTaken} recognises.
     */
    static ChannelLock take(DSLContext tx, String channel, Duration patience) {
        tx.execute("SET LOCAL idle_in_transaction_session_timeout = '3min'");
        tx.execute("SELECT set_config('lock_timeout', ?, true)", patience.toMillis() + "ms");
        tx.execute("SELECT pg_advisory_xact_lock(hashtext(?))", "daybreak alert channel " + channel);
        tx.execute("SET LOCAL lock_timeout = 0");
        return new ChannelLock(tx);
    }

    static boolean wasTaken(DataAccessException failure) {
        return failure.sqlState().equals(LOCK_NOT_AVAILABLE);
    }

    /** Returns the send's result, even if the lock was lost meanwhile. An interrupt is passed on to the send. */
    <T> T holdDuring(Supplier<T> send) {
        var result = new FutureTask<>(send::get);
        Thread sender = Threads.named("alert-send").newThread(result);
        sender.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return result.get(PULSE.toMillis(), TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillSending) {
                    pulse();
                } catch (InterruptedException e) {
                    interrupted = true;
                    sender.interrupt();
                } catch (ExecutionException e) {
                    Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
                    throw new IllegalStateException(e);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void pulse() {
        try {
            tx.execute("SELECT 1");
        } catch (DataAccessException e) {
            LOG.debug("The channel's lock was lost during a send", e);
        }
    }
}
