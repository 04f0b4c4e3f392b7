package dev.daybreak.engine.transfer.database;

import dev.daybreak.engine.transfer.database.Connector.Purpose;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.OutageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One of a project's connections, on which work is done in a single transaction. A fault that may pass is thrown as the
 * platform's, so that the attempt is retried.
 */
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    /** SQLSTATE classes with which a database refuses a commit: bad data, a constraint, a rollback, a rule, a trigger. */
    private static final Set<String> REFUSALS = Set.of("22", "23", "40", "42", "P0");

    private static final String ROLLED_BACK = "40";
    private static final String COMPLETION_UNKNOWN = "40003";
    private static final int MOST_TRIES = 3;

    interface Work<T> {
        T run(Dialect dialect) throws SQLException, IOException;
    }

    private interface Step {
        void run() throws SQLException;
    }

    private final String name;
    private final Login login;
    private final Connector connector;
    private final ZoneId timeZone;

    /** @throws DaybreakException if the name, its password or its driver is missing */
    public Database(Connections connections, String name, Path project, ZoneId timeZone) {
        this.name = name;
        this.timeZone = timeZone;
        login = connections.login(name);
        connector = Drivers.find(login, project.resolve("lib"))
                .orElseThrow(
                        () -> new DaybreakException(
                                ErrorCode.INVALID_CONFIG,
                                "no JDBC driver takes the url of connection " + name
                                        + "; put its jar in the project's lib/ folder, or begin the url with jdbc:postgresql:, jdbc:mysql: or jdbc:mariadb:"));
    }

    String name() {
        return name;
    }

    /** Commits nothing. In PostgreSQL and MySQL, the work can change nothing and all its queries see one snapshot. */
    <T> T read(Workbench bench, Work<T> work) {
        try {
            return inTransaction(Purpose.READ, bench, work);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    /**
     * Commits if the work returns. Work that the database rolls back to end a deadlock is done again.
     *
     * @throws UnknownOutcomeException if it may have been committed; after any other exception, it has not
     */
    <T> T write(Workbench bench, Work<T> work) {
        for (int tries = 1; ; tries++) {
            try {
                return inTransaction(Purpose.WRITE, bench, work);
            } catch (SQLException e) {
                if (tries == MOST_TRIES || !Connector.stateClass(e).equals(ROLLED_BACK)) {
                    throw translate(e);
                }
            }
        }
    }

    private <T> T inTransaction(Purpose purpose, Workbench bench, Work<T> work) throws SQLException {
        Connection connection = connector.connect(purpose);
        try {
            bench.cancelBy(() -> quietly(() -> connector.abort(connection)));
            Dialect dialect = connector.begin(connection, purpose, timeZone);
            try {
                T result = work.run(dialect);
                if (purpose == Purpose.WRITE) {
                    bench.checkNotCancelled();
                    commit(connection);
                }
                return result;
            } finally {
                quietly(dialect::end);
            }
        } catch (SQLException e) {
            bench.checkNotCancelled();
            throw e;
        } catch (IOException e) {
            bench.checkNotCancelled();
            throw new UncheckedIOException(e);
        } finally {
            bench.forgetHowToCancel();
            quietly(connection::close);
        }
    }

    private void commit(Connection connection) throws SQLException {
        try {
            connection.commit();
        } catch (SQLException e) {
            if (REFUSALS.contains(Connector.stateClass(e)) && !COMPLETION_UNKNOWN.equals(e.getSQLState())) {
                throw e;
            }
            throw new UnknownOutcomeException(
                    describe(e) + "; this happened while the rows were committed, so they may have arrived");
        }
    }

    /** For ending a connection, which may be lost already. That must not make committed work look failed. */
    private void quietly(Step step) {
        try {
            step.run();
        } catch (SQLException e) {
            LOG.debug("while ending {}", describe(e));
        }
    }

    // The cause is left off, since its message is not redacted.
    private RuntimeException translate(SQLException error) {
        return connector
                .blame(error)
                .<RuntimeException>map(code -> new DaybreakException(code, describe(error)))
                .orElseGet(() -> new OutageException(describe(error)));
    }

    private String describe(SQLException error) {
        String text = String.valueOf(error.getMessage())
                .replaceFirst("^((ERROR|FATAL): |\\(conn=-?\\d+\\) )", "")
                .replaceAll("\\s+Position: \\d+", "")
                .replaceAll("\\s*\\R\\s*", "; ");
        return "connection " + name + ": " + login.redactFrom(text);
    }
}
