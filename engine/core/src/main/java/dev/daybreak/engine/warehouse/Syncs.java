package dev.daybreak.engine.warehouse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.daybreak.engine.Disk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Makes files and folders durable while its thread goes on with other work. A disk takes about as long for several such
 * requests at once as for one. Nothing may refer to the files until {@link #await} has returned. For one thread.
 */
final class Syncs {
    private static final int MOST_AT_ONCE = 8;

    private static final Executor THREADS = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sync-%d").build());

    private final Queue<CompletableFuture<Void>> underWay = new ArrayDeque<>();

    /** A file must have all its content by now, and a folder all its new names. */
    void start(Path path) {
        awaitAllBut(MOST_AT_ONCE - 1);
        underWay.add(CompletableFuture.runAsync(() -> Disk.sync(path), THREADS));
    }

    void await() {
        awaitAllBut(0);
    }

    private void awaitAllBut(int latest) {
        try {
            while (underWay.size() > latest) {
                underWay.remove().join();
            }
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }
}
