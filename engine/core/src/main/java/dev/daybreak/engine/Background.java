package dev.daybreak.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * A short piece of work that runs on another thread while its owner goes on. It cannot be cancelled. Closing waits for
 * it, so that it never outlives the files and connections that it uses.
 */
public final class Background<T> implements AutoCloseable {
    private static final Executor THREADS = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("background-%d")
            .build());

    private final CompletableFuture<T> result;

    private Background(CompletableFuture<T> result) {
        this.result = result;
    }

    public static <T> Background<T> start(Supplier<T> work) {
        return new Background<>(CompletableFuture.supplyAsync(work, THREADS));
    }

    public static Background<?> run(Runnable work) {
        return new Background<>(CompletableFuture.runAsync(work, THREADS));
    }

    /** For when there is nothing to do. */
    public static <T> Background<T> done(T result) {
        return new Background<>(CompletableFuture.completedFuture(result));
    }

    /** Waits for the result, and throws whatever the work threw. */
    public T get() {
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    /** A failure that nobody has asked for is dropped. */
    @Override
    public void close() {
        result.handle((value, failure) -> true).join();
    }
}
