package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.BatchFunctions;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs each statement in a {@link Worker}. Cancelling kills that, which stops even what DuckDB cannot interrupt. */
final class WorkerRunner implements Runner {
    /** Java, DuckDB's code and its threads take this much before a statement has built anything. */
    private static final long OVERHEAD_BYTES = 256L << 20;

    /** What Java reports of a process that SIGKILL ended, as the system does when it has no memory left. */
    private static final int KILLED = 128 + 9;

    private final Supplier<Setup> setups;
    private final long mostBytes;
    private @Nullable Worker busy;
    private boolean cancelled;

    /** @param memoryBytes the project's limit, which DuckDB itself passes by a little when it is busy */
    WorkerRunner(Supplier<Setup> setups, long memoryBytes) {
        this.setups = setups;
        this.mostBytes = memoryBytes + memoryBytes / 4 + OVERHEAD_BYTES;
    }

    @Override
    public Result run(String sql) throws SQLException {
        return run(sql, null);
    }

    Result run(String sql, @Nullable Export export) throws SQLException {
        Setup setup = setups.get();
        Worker worker = hire(setup.fence() == null ? Worker.Pool.SCHEDULE : Worker.Pool.READERS);
        boolean keep = false;
        try {
            worker.pipe().send(new Message.Run(setup, mostBytes, sql, export));
            Message answer = worker.pipe().receive();
            while (answer instanceof Message.Call call) {
                new Thread(() -> serve(call, worker), "function call").start();
                answer = worker.pipe().receive();
            }
            if (answer instanceof Message.Failed failed) {
                keep = failed.small();
                throw new SQLException(failed.error());
            }
            if (answer instanceof Message.Refused refused) {
                keep = refused.small();
                throw new DaybreakException(ErrorCode.valueOf(refused.code()), refused.reason());
            }
            Message.Done done = (Message.Done) answer;
            keep = done.small();
            return done.result();
        } catch (IOException ended) {
            throw causeOfDeath(worker.end(), setup, ended);
        } finally {
            if (release() && keep) {
                worker.rest();
            } else {
                worker.end();
                SpillFolder.deleteAbandoned(Path.of(setup.spillFolder()));
            }
        }
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        if (busy != null) {
            busy.kill();
        }
    }

    private synchronized Worker hire(Worker.Pool pool) {
        if (cancelled) {
            throw new CancellationException("the statement was cancelled");
        }
        busy = pool.take();
        return busy;
    }

    /** Returns false if the worker may have been killed. From here on, cancelling leaves it alone. */
    private synchronized boolean release() {
        busy = null;
        return !cancelled;
    }

    private synchronized RuntimeException causeOfDeath(int exitCode, Setup setup, IOException cause) {
        if (cancelled) {
            return new CancellationException("the statement was cancelled");
        }
        return switch (exitCode) {
            case WorkerMain.OVER_THE_LIMIT ->
                new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "the values that this statement builds took over " + (mostBytes >> 20)
                                + " MB, so it was ended; build smaller ones, or raise `" + setup.memoryKey()
                                + "` in daybreak.yml",
                        cause);
            case WorkerMain.OVER_THE_DISK ->
                new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "this query needs more room on disk than `query.disk` in daybreak.yml allows, or than is free;"
                                + " ask for fewer rows",
                        cause);
            case KILLED ->
                new DaybreakException(
                        ErrorCode.OUT_OF_MEMORY,
                        "the process of this statement was killed, as the system does when it has no memory left",
                        cause);
            default ->
                new DaybreakException(
                        ErrorCode.ENGINE_FAILURE, "the process of this statement crashed with code " + exitCode, cause);
        };
    }

    private static void serve(Message.Call call, Worker worker) {
        boolean answered = false;
        try {
            List<@Nullable String> results = BatchFunctions.find(call.handle()).apply(call.rows());
            Pieces.<@Nullable String>pass(results, piece -> reply(worker, new Message.Return(call.id(), piece)));
            answered = true;
        } catch (RuntimeException reported) {
            // The function's owner has been told the cause, and reports it in place of the statement's error.
        } finally {
            if (!answered) {
                reply(worker, new Message.Return(call.id(), null));
            }
        }
    }

    private static void reply(Worker worker, Message.Return answer) {
        try {
            worker.pipe().send(answer);
        } catch (IOException ended) {
            // The thread of the statement finds the worker gone too, and says why.
        }
    }
}
