package dev.daybreak.engine.duckdb;

import com.sun.management.OperatingSystemMXBean;
import dev.daybreak.engine.BatchFunctions;
import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.EngineSession;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * One DuckDB for all sessions, so that they share one memory limit and one pool of threads. A statement that could harm
 * the others runs in a {@link Worker} instead, with its session's share of that memory.
 */
final class DuckDbEngine implements Engine {
    /** With less, DuckDB has no room for the buffers through which it spills. */
    private static final long SMALLEST_SHARE = 256L << 20;

    private final EngineConfig config;
    private final long memoryBytes;
    private final AtomicInteger sessions = new AtomicInteger();
    private final DistinctCounts counts = new DistinctCounts();
    private @Nullable DuckDBConnection database;

    DuckDbEngine(EngineConfig config) {
        this.config = config;
        this.memoryBytes = config.memoryBytes().orElseGet(DuckDbEngine::halfOfMemory);
    }

    @Override
    public synchronized EngineSession open() {
        try {
            if (database == null) {
                database = Setup.of(config, memoryBytes).start(BatchFunctions::find);
            }
            DuckDBConnection current = database;
            var shared = new ConnectionRunner(current.duplicate(), () -> abandon(current));
            sessions.incrementAndGet();
            return new DuckDbSession(
                    shared,
                    new WorkerRunner(() -> Setup.of(config, share()), memoryBytes),
                    counts,
                    sessions::decrementAndGet);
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
            try {
                used.close();
            } catch (SQLException e) {
                throw DuckDbErrors.translate(e);
            }
        }
    }

    private long share() {
        return Math.max(memoryBytes / Math.max(1, sessions.get()), Math.min(memoryBytes, SMALLEST_SHARE));
    }

    private static long halfOfMemory() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2;
    }
}
