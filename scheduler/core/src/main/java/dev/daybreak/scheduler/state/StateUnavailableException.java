package dev.daybreak.scheduler.state;

import dev.daybreak.sql.problem.DaybreakException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state database cannot be used. The message is one line for the user, and holds no password. */
public final class StateUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** PostgreSQL's codes for a lost connection, a server that is stopping or starting, and an idle transaction. */
    private static final List<String> CONNECTION_STATES = List.of("08", "57P", "25P03");

    StateUnavailableException(String message) {
        super(message);
    }

    StateUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Whether an exception comes from losing the state database. One in a user's own connection is a user's error. */
    public static boolean isCauseOf(Throwable thrown) {
        for (Throwable cause = thrown;
                cause != null && !(cause instanceof DaybreakException);
                cause = cause.getCause()) {
            if (cause instanceof StateUnavailableException
                    || cause instanceof SQLTransientConnectionException
                    || (cause instanceof SQLException sql
                            && CONNECTION_STATES.stream().anyMatch(String.valueOf(sql.getSQLState())::startsWith))) {
                return true;
            }
        }
        return false;
    }
}
