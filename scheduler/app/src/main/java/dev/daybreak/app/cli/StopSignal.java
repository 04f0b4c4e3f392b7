package dev.daybreak.app.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;

/**
 * Turns Ctrl-C or {@code SIGTERM} into a request to stop. The JVM's exit is held back until this object is closed, so
 * open it before anything that must be shut down in good order.
 */
public final class StopSignal implements AutoCloseable {
    private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::requestAndWait, "stop-signal");
    private final Console console;

    public StopSignal(Console console) {
        this.console = console;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Returns when the signal comes, or the thread is interrupted: both mean stop. */
    public void await() throws ExecutionException {
        try {
            requested.get();
        } catch (InterruptedException stop) {
            // The flag stays cleared, or the shutdown that follows could wait for nothing.
        }
    }

    /** Runs the action when the signal comes, or now if it has. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
    public void whenRaised(Runnable action) {
        requested.thenRun(action);
    }

    private void requestAndWait() {
        requested.complete(true);
        Uninterruptibles.awaitUninterruptibly(closed);
    }

    @Override
    public void close() {
        console.flush();
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook is running, and has just been released.
        }
    }
}
