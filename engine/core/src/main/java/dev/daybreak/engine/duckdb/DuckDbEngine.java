package dev.daybreak.engine.duckdb;

import com.sun.management.OperatingSystemMXBean;
import dev.daybreak.engine.BatchFunctions;
import dev.daybreak.engine.Engine;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.EngineSession;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One DuckDB for all sessions, so that they share one memory limit and one pool of threads. A statement that could harm
 * the others runs in a {@link Worker} instead, with its session's share of that memory.
 */
final class DuckDbEngine implements Engine {
    /** With less, DuckDB has no room for the buffers through which it spills. */
    private static final long SMALLEST_SHARE = 256L << 20;

    private static final double SHARE_FOR_COPIES = 0.25;

    private final EngineConfig config;
    private final long memoryBytes;
    private final AtomicInteger sessions = new AtomicInteger();
    private final DistinctCounts counts = new DistinctCounts();
    private @Nullable SharedDuckDb database;

    DuckDbEngine(EngineConfig config) {
        this.config = config;
        this.memoryBytes = config.memoryBytes().orElseGet(DuckDbEngine::halfOfMemory);
    }

    @Override
    public synchronized EngineSession open() {
        try {
            if (database == null) {
                database = SharedDuckDb.of(
                        Setup.of(config, memoryBytes).start(BatchFunctions::find),
                        config.copiesTables() ? (long) (memoryBytes * SHARE_FOR_COPIES) : 0);
            }
            SharedDuckDb current = database;
            var shared = new ConnectionRunner(current.connection().duplicate(), () -> abandon(current));
            sessions.incrementAndGet();
            return new DuckDbSession(
                    shared,
                    new WorkerRunner(() -> Setup.of(config, share(current)), memoryBytes),
                    counts,
                    current.copies().lendTo(shared),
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
    private synchronized void abandon(SharedDuckDb used) {
        if (database == used) {
            database = null;
            try {
                used.connection().close();
            } catch (SQLException e) {
                throw DuckDbErrors.translate(e);
            }
        }
    }

    private long share(SharedDuckDb beside) {
        long free = memoryBytes - beside.copies().bytes();
        return Math.max(free / Math.max(1, sessions.get()), Math.min(memoryBytes, SMALLEST_SHARE));
    }

    private static long halfOfMemory() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2;
    }
}
