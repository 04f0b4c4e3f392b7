package dev.daybreak.scheduler.state;

import com.zaxxer.hikari.HikariDataSource;
import dev.daybreak.migrations.jooq.DefaultSchema;
import dev.daybreak.project.config.DatabaseConfig;
import dev.daybreak.project.config.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;
import org.postgresql.PGConnection;

/** A project's state database, migrated and pooled. Safe for many threads; many processes may have it open at once. */
public final class StateDatabase implements AutoCloseable {
    /** The longest that {@link #close} waits for the embedded server to write everything and go. */
    public static final Duration LONGEST_STOP = PostgresCluster.PATIENCE;

    private static final int MAX_CONNECTIONS = 24;
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(15);
    private static final Duration IDLE_TIME = Duration.ofMinutes(1);

    static {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    private final StateServer server;
    private final DataSource direct;
    private final HikariDataSource pool = new HikariDataSource();
    private final DSLContext dsl;
    private final AtomicBoolean closed = new AtomicBoolean();

    private StateDatabase(StateServer server) {
        this.server = server;
        this.direct = new DirectConnections(server);
        pool.setPoolName("state");
        pool.setDataSource(direct);
        pool.setMinimumIdle(0);
        // The check of the migrations has reached the server already, so the pool need not try a connection first.
        pool.setInitializationFailTimeout(-1);
        pool.setMaximumPoolSize(MAX_CONNECTIONS);
        pool.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        pool.setIdleTimeout(IDLE_TIME.toMillis());
        // A process that freezes inside a transaction must not keep its locks from the others for ever.
        pool.setConnectionInitSql("SET idle_in_transaction_session_timeout = '1min'");
        this.dsl = DSL.using(
                pool,
                SQLDialect.POSTGRES,
                new Settings().withRenderSchema(false).withExecuteLogging(false));
    }

    /** Opens the database that {@code state} in the configuration names, or else the embedded one. */
    public static StateDatabase open(Path projectDirectory, Optional<DatabaseConfig> external) {
        return open(server(projectDirectory, external));
    }

    /** The same, but migrated no further than a version, so that it can take the rows of an older backup. */
    public static StateDatabase openUpTo(int version, Path projectDirectory, Optional<DatabaseConfig> external) {
        return open(server(projectDirectory, external), version);
    }

    private static StateServer server(Path projectDirectory, Optional<DatabaseConfig> external) {
        if (external.isEmpty()) {
            return EmbeddedServer.join(embeddedDirectory(projectDirectory), ServerAccount::detect);
        }
        DatabaseConfig config = external.get();
        var address = new StateAddress(
                config.url().reveal(),
                config.user().map(Secret::reveal).orElse(null),
                config.password().map(Secret::reveal).orElse(null));
        return () -> address;
    }

    /** Opens the database inside a project folder, and creates it on first use. */
    public static StateDatabase openEmbedded(Path projectDirectory) {
        return open(projectDirectory, Optional.empty());
    }

    /** Opens a database on a server that somebody else runs. */
    public static StateDatabase openExternal(StateAddress address) {
        return open(() -> address);
    }

    /** Whether {@link #openEmbedded} would find a database rather than create one. */
    public static boolean hasEmbedded(Path projectDirectory) {
        return Files.isDirectory(embeddedDirectory(projectDirectory).resolve("data"));
    }

    static Path embeddedDirectory(Path projectDirectory) {
        return projectDirectory.resolve(".daybreak").resolve("postgres");
    }

    static StateDatabase open(StateServer server) {
        return open(server, Integer.MAX_VALUE);
    }

    private static StateDatabase open(StateServer server, int lastVersion) {
        var state = new StateDatabase(server);
        boolean usable = false;
        try {
            Migrations.apply(state.direct, lastVersion);
            usable = true;
            return state;
        } catch (SQLException e) {
            throw state.unreachable(e);
        } finally {
            if (!usable) {
                state.close();
            }
        }
    }

    /** Wakes the listeners of a channel, in every process, when the transaction commits. */
    public static void notify(DSLContext transaction, String channel, String payload) {
        transaction.execute("SELECT pg_notify(?, ?)", channel, payload);
    }

    public DataSource dataSource() {
        return pool;
    }

    public DSLContext dsl() {
        return dsl;
    }

    /** For other programs that read the catalog. The embedded server answers only while Daybreak has it open. */
    public StateAddress address() {
        return server.address();
    }

    /** Opens a connection outside the pool that listens to a channel. The caller closes it. */
    public Connection listeningTo(String channel) {
        try {
            return listen(direct.getConnection(), channel);
        } catch (SQLException e) {
            throw unreachable(e);
        }
    }

    /**
     * Reclaims dead rows and renews the planner's statistics. Autovacuum first wakes after a minute, which an embedded
     * server that only short commands use never reaches.
     */
    public void vacuum() {
        List<Table<?>> tables = DefaultSchema.DEFAULT_SCHEMA
                .tableStream()
                .filter(table -> !table.getTableType().isView())
                .toList();
        dsl.execute("vacuum (analyze, skip_locked, truncate false) {0}", DSL.list(tables));
    }

    private static Connection listen(Connection connection, String channel) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("LISTEN " + connection.unwrap(PGConnection.class).escapeIdentifier(channel));
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private StateUnavailableException unreachable(SQLException cause) {
        String reason = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
        return new StateUnavailableException("cannot use the state database " + address() + ": " + reason, cause);
    }

    /** Stops the embedded server if no other process is using it. Closing again does nothing. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            pool.close();
            server.close();
        }
    }
}
