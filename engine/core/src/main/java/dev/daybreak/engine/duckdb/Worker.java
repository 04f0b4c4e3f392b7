package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.process.JavaCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that runs {@link WorkerMain}. It keeps nothing from one statement to the next, so an idle one may serve any
 * session of any engine, which saves the half second that starting Java takes.
 */
final class Worker {
    private static final Duration KEPT_IDLE = Duration.ofMinutes(1);

    /** Ctrl-C reaches every process of the terminal, but it is for Daybreak to say which statements end. */
    private static final String IGNORING_CTRL_C = "trap '' INT; exec \"$@\"";

    /** The schedule and readers never share a process, since a priority that was lowered cannot be raised again. */
    static final class Pool {
        static final Pool SCHEDULE = new Pool(List.of(), List.of("-XX:TieredStopAtLevel=1"));

        /**
         * A thread of these gets a third as much of a busy processor as one of the schedule's. They format many rows in
         * Java, so they use both compilers.
         */
        static final Pool READERS = new Pool(List.of("nice", "-n", "5"), List.of());

        private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
        private final List<String> launcher;
        private final List<String> options;

        private Pool(List<String> launcher, List<String> options) {
            this.launcher = launcher;
            this.options = options;
        }

        /** An idle worker, or a new one. The caller must {@link Worker#rest} or {@link Worker#end} it. */
        Worker take() {
            for (Idle next = idle.pollFirst(); next != null; next = idle.pollFirst()) {
                if (next.worker.process.isAlive()) {
                    return next.worker;
                }
            }
            return new Worker(this);
        }
    }

    /** One rest of a worker. Each is an object of its own, so that the end of an earlier one cannot end a later. */
    private static final class Idle {
        private final Worker worker;

        Idle(Worker worker) {
            this.worker = worker;
        }
    }

    private final Path temporaryFolder = Disk.unchecked(() -> Files.createTempDirectory("daybreak-worker"));
    private final Pool pool;
    private final Process process;
    private final Message.Pipe pipe;

    private Worker(Pool pool) {
        this.pool = pool;
        ProcessBuilder builder = JavaCommand.of(
                Stream.concat(Stream.of("/bin/sh", "-c", IGNORING_CTRL_C, "daybreak"), pool.launcher.stream())
                        .toList(),
                Stream.concat(Stream.of("-XX:+SuppressFatalErrorMessage"), pool.options.stream())
                        .toList(),
                temporaryFolder,
                WorkerMain.class);
        process = Disk.unchecked(builder.redirectError(ProcessBuilder.Redirect.DISCARD)::start);
        pipe = Message.Pipe.toWorker(process);
    }

    Message.Pipe pipe() {
        return pipe;
    }

    void rest() {
        Idle idle = new Idle(this);
        pool.idle.addFirst(idle);
        CompletableFuture.delayedExecutor(KEPT_IDLE.toSeconds(), TimeUnit.SECONDS)
                .execute(() -> {
                    if (pool.idle.remove(idle)) {
                        end();
                    }
                });
    }

    /** For any thread. It does not wait. */
    void kill() {
        process.toHandle().destroyForcibly();
    }

    /** Returns the exit code once the process is gone, and so can write no more files. */
    int end() {
        int code = process.destroyForcibly().onExit().join().exitValue();
        Disk.delete(temporaryFolder);
        return code;
    }
}
