package dev.daybreak.scheduler.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes the scheduler's named threads. They are daemons, so they never keep a process alive. That is safe because work
 * that an exit cuts short is recorded in the state, where another process can take it over.
 */
public final class Threads {
    /** A script may nest deeply, and is parsed and resolved by recursion. */
    private static final long STACK_BYTES = 16L << 20;

    private Threads() {}

    public static ThreadFactory named(String name) {
        var count = new AtomicInteger();
        return task -> {
            var thread = new Thread(null, task, name + "-" + count.incrementAndGet(), STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs each task on a new thread. */
    public static Executor oneEach(String name) {
        ThreadFactory threads = named(name);
        return task -> threads.newThread(task).start();
    }
}
