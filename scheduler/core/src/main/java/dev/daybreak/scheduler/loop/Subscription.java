package dev.daybreak.scheduler.loop;

import dev.daybreak.scheduler.state.StateDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens to one PostgreSQL notification channel, on a loop and a connection of its own, until it is closed. */
public final class Subscription implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
    private static final Duration RECONNECT_DELAY = Duration.ofSeconds(1);
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(30);

    private final StateDatabase state;
    private final String channel;
    private final Consumer<String> listener;
    private final Loop loop;
    private volatile Connection connection;
    private volatile boolean open = true;

    private Subscription(Loops loops, StateDatabase state, String channel, Consumer<String> listener) {
        this.state = state;
        this.channel = channel;
        this.listener = listener;
        this.connection = state.listeningTo(channel);
        this.loop = loops.every(RECONNECT_DELAY, "listening to " + channel, this::round);
    }

    /**
     * Calls the listener with the payload of every notification committed after this returns. Whenever some may have
     * been missed, as after a lost connection, it is called with an empty payload.
     */
    public static Subscription open(Loops loops, StateDatabase state, String channel, Consumer<String> listener) {
        var subscription = new Subscription(loops, state, channel, listener);
        subscription.loop.start().hurry();
        return subscription;
    }

    /** A round that goes well is followed by the next at once. Any other drops the connection, and so waits a period. */
    private void round() {
        boolean listening = false;
        try {
            listening = receive();
        } catch (SQLException e) {
            LOG.debug("Not listening to {}", channel, e);
        } finally {
            if (listening && open) {
                loop.hurry();
            } else {
                disconnect();
            }
        }
    }

    /** Returns whether the connection is still good. */
    private boolean receive() throws SQLException {
        if (connection.isClosed()) {
            connection = state.listeningTo(channel);
            listener.accept("");
            return true;
        }
        PGNotification[] received =
                connection.unwrap(PGConnection.class).getNotifications((int) PROBE_INTERVAL.toMillis());
        for (PGNotification notification : received) {
            listener.accept(notification.getParameter());
        }
        return received.length > 0 || connection.isValid((int) PROBE_INTERVAL.toSeconds());
    }

    private void disconnect() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("Could not close the connection that listened to {}", channel, e);
        }
    }

    @Override
    public void close() {
        open = false;
        loop.stop();
        disconnect();
    }
}
