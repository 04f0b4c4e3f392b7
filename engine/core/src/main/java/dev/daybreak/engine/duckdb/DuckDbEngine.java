package dev.daybreak.engine.duckdb;

import com.sun.management.OperatingSystemMXBean;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.duckdb.callback.JavaCallbacks;
import dev.daybreak.sql.function.Dialect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** One DuckDB for all sessions, so that they share one memory limit and one pool of threads. */
final class DuckDbEngine implements Engine {
    private final EngineConfig config;
    private @Nullable DuckDBConnection database;

    DuckDbEngine(EngineConfig config) {
        this.config = config;
    }

    @Override
    public synchronized EngineSession open() {
        try {
            if (database == null) {
                database = start();
            }
            DuckDBConnection current = database;
            return new DuckDbSession(current.duplicate(), () -> abandon(current));
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB did not start: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        if (database != null) {
            abandon(database);
        }
    }

    /** After an internal error DuckDB refuses all work, so the next session gets a new one. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized void abandon(DuckDBConnection used) {
        if (database == used) {
            database = null;
            DuckDbSession.close(used);
        }
    }

    private DuckDBConnection start() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty(
                "temp_directory", SpillFolder.claim(config.spillFolder()).toString());
        options.setProperty("memory_limit", config.memoryBytes().orElseGet(DuckDbEngine::halfOfMemory) + "B");
        DuckDBConnection connection =
                DriverManager.getConnection("jdbc:duckdb:", options).unwrap(DuckDBConnection.class);
        try (Statement setup = connection.createStatement()) {
            // The system caches files already, and gives the memory back when a server is idle.
            setup.execute("SET enable_external_file_cache = false");
            setup.execute("SET GLOBAL TimeZone = " + Dialect.DUCKDB.string(zoneName()));
            setup.execute("SET allowed_directories = " + DuckDbSql.list(allowedFolders()));
            setup.execute("SET enable_external_access = false");
            setup.execute("SET lock_configuration = true");
        }
        JavaCallbacks.register(connection);
        return connection;
    }

    private String zoneName() {
        return TimeZone.getTimeZone(config.timeZone()).getID();
    }

    private List<Path> allowedFolders() {
        return config.folders().stream()
                .flatMap(folder -> Files.exists(folder)
                        ? Stream.of(folder, Disk.unchecked(folder::toRealPath))
                        : Stream.of(folder))
                .toList();
    }

    private static long halfOfMemory() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2;
    }
}
