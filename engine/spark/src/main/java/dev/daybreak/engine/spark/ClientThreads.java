package dev.daybreak.engine.spark;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * The threads on which Spark's client is called. The client finds its classes and resources through the thread's
 * context class loader, so these threads carry the loader of this module.
 */
final class ClientThreads {
    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "spark-client");
        thread.setDaemon(true);
        thread.setContextClassLoader(ClientThreads.class.getClassLoader());
        return thread;
    });

    private ClientThreads() {}

    static <T> CompletableFuture<T> supply(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, THREADS);
    }

    static CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, THREADS);
    }
}
