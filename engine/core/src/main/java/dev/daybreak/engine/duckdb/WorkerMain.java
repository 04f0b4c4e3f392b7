package dev.daybreak.engine.duckdb;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The program of a {@link Worker}. It runs each statement on a DuckDB of its own while it watches its memory, and ends
 * when its input does, so that it never outlives Daybreak.
 */
public final class WorkerMain {
    /** The exit code for too much memory. It is also the one that Java's {@code ExitOnOutOfMemoryError} gives. */
    static final int OVER_THE_LIMIT = 3;

    /** The exit code of a reader's query that has written too much. */
    static final int OVER_THE_DISK = 4;

    /** In this time a core can fill only some tens of megabytes. */
    private static final Duration WATCH_PERIOD = Duration.ofMillis(10);

    private static final long SMALL_BYTES = 160L << 20;
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Path KILL_ORDER = Path.of("/proc/self/oom_score_adj");

    private final Message.Pipe pipe = Message.Pipe.toDaybreak();
    private final Map<Long, BlockingQueue<Message.Return>> openCalls = new ConcurrentHashMap<>();
    private final AtomicLong calls = new AtomicLong();

    private WorkerMain() {}

    public static void main(String[] args) throws IOException, SQLException {
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> Runtime.getRuntime().halt(1));
        if (Files.isWritable(KILL_ORDER)) {
            // If the machine or the container runs out of memory first, Linux then ends this process and not Daybreak.
            Files.writeString(KILL_ORDER, "1000");
        }
        // The driver may unpack its native library here, and a process that is killed would leave it behind.
        DriverManager.getConnection("jdbc:duckdb:").close();
        Disk.delete(Path.of(System.getProperty("java.io.tmpdir")));
        new WorkerMain().listen();
    }

    private void listen() throws IOException {
        while (true) {
            Message message = pipe.receive();
            if (message instanceof Message.Run run) {
                new Thread(() -> answer(run), "statement").start();
            } else if (message instanceof Message.Return answer) {
                requireNonNull(openCalls.get(answer.id())).add(answer);
            }
        }
    }

    private void answer(Message.Run run) {
        Thread statement = Thread.currentThread();
        new Thread(() -> watch(statement, run), "limits").start();
        try {
            Result result = compute(run);
            haltIfOverTheDisk(run);
            send(new Message.Done(result, usedBytes() < SMALL_BYTES));
        } catch (SQLException e) {
            send(new Message.Failed(String.valueOf(e.getMessage()), usedBytes() < SMALL_BYTES));
        } catch (DaybreakException e) {
            send(new Message.Refused(e.problem().code().name(), e.problem().message(), usedBytes() < SMALL_BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Result compute(Message.Run run) throws SQLException, IOException {
        Export export = run.export();
        if (export != null) {
            RowsFormat.Written written = export.run(run.setup(), run.sql());
            return new Result(List.of("rows", "truncated"), List.of(List.of(written.rows(), written.truncated())));
        }
        try (Connection database = run.setup().start(handle -> rows -> call(handle, rows))) {
            return new ConnectionRunner(database, () -> {}).run(run.sql());
        }
    }

    private List<@Nullable String> call(String handle, List<String> rows) {
        long id = calls.incrementAndGet();
        var answers = new LinkedBlockingQueue<Message.Return>();
        openCalls.put(id, answers);
        List<@Nullable String> results = new ArrayList<>();
        Pieces.pass(rows, piece -> {
            int wanted = results.size() + piece.size();
            send(new Message.Call(id, handle, piece));
            while (results.size() < wanted) {
                Message.Return answer = Uninterruptibles.takeUninterruptibly(answers);
                results.addAll(requireNonNull(answer.results(), "a function has failed"));
            }
        });
        openCalls.remove(id);
        return results;
    }

    private void send(Message message) {
        try {
            pipe.send(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void watch(Thread statement, Message.Run run) {
        while (statement.isAlive()) {
            if (usedBytes() > run.mostBytes()) {
                Runtime.getRuntime().halt(OVER_THE_LIMIT);
            }
            haltIfOverTheDisk(run);
            LockSupport.parkNanos(WATCH_PERIOD.toNanos());
        }
    }

    private static void haltIfOverTheDisk(Message.Run run) {
        if (run.setup().isOverItsDisk()) {
            Runtime.getRuntime().halt(OVER_THE_DISK);
        }
    }

    /** What the process holds apart from files that are mapped. Only Linux tells; elsewhere it counts as nothing. */
    private static long usedBytes() {
        if (!Files.exists(STATUS)) {
            return 0;
        }
        return Disk.unchecked(() -> Files.readAllLines(STATUS)).stream()
                .filter(line -> line.startsWith("RssAnon:") || line.startsWith("VmSwap:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .sum();
    }
}
