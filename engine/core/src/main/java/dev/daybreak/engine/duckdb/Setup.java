package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.BatchFunctions.BatchFunction;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.duckdb.callback.JavaCallbacks;
import dev.daybreak.sql.function.Dialect;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * What a DuckDB is started with, in this process or in a worker.
 *
 * @param folders the only ones that it may read or write
 * @param fence null unless it is for a reader's query
 */
record Setup(
        List<String> folders,
        String spillFolder,
        String timeZone,
        long memoryBytes,
        @Nullable Fence fence) implements Serializable {
    static final Function<String, BatchFunction> NO_FUNCTIONS = handle -> {
        throw new IllegalStateException("a reader's query has called a user's function");
    };

    static Setup of(EngineConfig config, long memoryBytes) {
        return of(config, memoryBytes, null);
    }

    static Setup of(EngineConfig config, long memoryBytes, @Nullable Fence fence) {
        return new Setup(
                spellings(config.folders()),
                config.spillFolder().toAbsolutePath().toString(),
                TimeZone.getTimeZone(config.timeZone()).getID(),
                memoryBytes,
                fence);
    }

    /** Each path, and the one that its links lead to if that is another. */
    static List<String> spellings(Collection<Path> paths) {
        return paths.stream()
                .flatMap(path ->
                        Files.exists(path) ? Stream.of(path, Disk.unchecked(path::toRealPath)) : Stream.of(path))
                .map(path -> path.toAbsolutePath().toString())
                .distinct()
                .toList();
    }

    /** The key of daybreak.yml that raises its memory. */
    String memoryKey() {
        return fence == null ? "memory" : "query.memory";
    }

    boolean isOverItsDisk() {
        return fence != null && fence.isOverrunBy(folders);
    }

    /** @param functions gives a user's function by the handle that a statement calls it by */
    DuckDBConnection start(Function<String, BatchFunction> functions) throws SQLException {
        return start(functions, new Properties());
    }

    /** A DuckDB whose results are computed as they are read, and which knows no user's function. */
    DuckDBConnection startStreaming() throws SQLException {
        var options = new Properties();
        options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        return start(NO_FUNCTIONS, options);
    }

    private DuckDBConnection start(Function<String, BatchFunction> functions, Properties options) throws SQLException {
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty(
                "temp_directory", SpillFolder.claim(Path.of(spillFolder)).toString());
        options.setProperty("memory_limit", memoryBytes + "B");
        DuckDBConnection connection =
                DriverManager.getConnection("jdbc:duckdb:", options).unwrap(DuckDBConnection.class);
        try (Statement setup = connection.createStatement()) {
            // The system caches files already, and gives the memory back when a server is idle.
            setup.execute("SET enable_external_file_cache = false");
            // Otherwise freed memory goes back to the system only during later work, and an idle server stays large.
            setup.execute("SET allocator_background_threads = true");
            // Left to itself, a scan reads ever further ahead of a slow writer. One piece for each thread keeps all
            // busy.
            setup.execute("SET read_ahead_depth = " + Runtime.getRuntime().availableProcessors());
            setup.execute("SET GLOBAL TimeZone = " + Dialect.DUCKDB.string(timeZone));
            setup.execute("SET allowed_directories = " + allowing(folders));
            if (fence != null) {
                setup.execute("SET threads = " + fence.threads());
                setup.execute("SET allowed_paths = " + allowing(fence.files()));
            }
            setup.execute("SET enable_external_access = false");
            setup.execute("SET lock_configuration = true");
        }
        JavaCallbacks.register(connection, functions);
        return connection;
    }

    /** DuckDB checks both the pattern that a reader is given and the files that it matches. */
    private static String allowing(List<String> paths) {
        return DuckDbSql.list(paths.stream()
                .flatMap(path -> Stream.of(path, DuckDbSql.asPattern(Path.of(path))))
                .distinct()
                .toList());
    }
}
