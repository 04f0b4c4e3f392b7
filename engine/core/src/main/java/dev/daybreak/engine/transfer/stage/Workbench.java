package dev.daybreak.engine.transfer.stage;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.duckdb.DuckDbSession;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** What the transfers of one attempt work with: DuckDB, scratch space, and word of being cancelled. */
public final class Workbench {
    private static final int COPY_BUFFER = 1 << 16;

    private final Supplier<DuckDbSession> duckDb;
    private final Supplier<Path> scratch;
    private final List<Path> temporary = new ArrayList<>();
    private volatile boolean cancelled;
    private volatile Runnable interrupt = () -> {};

    /**
     * @param duckDb gives the session to work on, which the caller cancels and closes
     * @param scratch gives a new name each time, in a folder that ends with the attempt
     */
    public Workbench(Supplier<DuckDbSession> duckDb, Supplier<Path> scratch) {
        this.duckDb = duckDb;
        this.scratch = scratch;
    }

    public DuckDbSession duckDb() {
        return duckDb.get();
    }

    /** A name for a file that lasts until {@link #deleteTemporaryFiles}. */
    public Path temporaryFile() {
        Path file = scratch.get();
        temporary.add(file);
        return file;
    }

    public void deleteTemporaryFiles() {
        temporary.forEach(Disk::delete);
        temporary.clear();
    }

    /** Like {@link InputStream#transferTo}, but it can be cancelled. */
    public void copy(InputStream from, OutputStream to) throws IOException {
        byte[] buffer = new byte[COPY_BUFFER];
        for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
            checkNotCancelled();
            to.write(buffer, 0, length);
        }
    }

    /** Says how to stop the work that is about to block outside DuckDB. */
    public void cancelBy(Runnable action) {
        interrupt = action;
        checkNotCancelled();
    }

    /** For any thread. */
    public void cancel() {
        cancelled = true;
        interrupt.run();
    }

    public void checkNotCancelled() {
        if (cancelled) {
            throw new CancellationException("the statement was cancelled");
        }
    }

    List<StagedFile> stage(String sql, StageTarget like, boolean keepOrder) {
        return duckDb().stage(
                        sql,
                        new StageTarget(scratch.get(), like.columns(), like.dynamicKeys(), like.sortedBy()),
                        keepOrder);
    }
}
