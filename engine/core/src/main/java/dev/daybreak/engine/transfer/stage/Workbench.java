package dev.daybreak.engine.transfer.stage;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.duckdb.DuckDbSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;

/** What the transfers of one attempt share: a DuckDB session, temporary files, and the means to cancel their work. */
public final class Workbench {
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

    /** A name for a file or a folder that the caller deletes. */
    public Path scratchName() {
        return scratch.get();
    }

    public void deleteTemporaryFiles() {
        temporary.forEach(Disk::delete);
        temporary.clear();
    }

    /** Opens a file, whose reading ends when the attempt is cancelled. */
    public InputStream open(Path file) throws IOException {
        return new ProxyInputStream(Files.newInputStream(file)) {
            @Override
            protected void beforeRead(int length) {
                checkNotCancelled();
            }
        };
    }

    /** Says how to stop the work that is about to block outside DuckDB. */
    public void cancelBy(Runnable action) {
        interrupt = action;
        checkNotCancelled();
    }

    /** Says that the work of {@link #cancelBy} is over. */
    public void forgetHowToCancel() {
        interrupt = () -> {};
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
