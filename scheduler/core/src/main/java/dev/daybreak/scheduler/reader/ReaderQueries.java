package dev.daybreak.scheduler.reader;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.Answer;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.config.QueryLimits;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.audit.QueryEntry;
import dev.daybreak.scheduler.audit.QueryEntry.Outcome;
import dev.daybreak.scheduler.audit.QueryLog;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.operation.TableComparer;
import dev.daybreak.sql.problem.DaybreakException;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes readers' queries, and runs them on threads of its own. A result fails with a {@link DaybreakException} if the
 * query is at fault, and with {@link Unanswered} if it was refused or cancelled.
 */
public final class ReaderQueries implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReaderQueries.class);

    /** Those that run, wait or are being sent. */
    private static final int MOST_OPEN = 16;

    private static final int MOST_OPEN_CHECKS = 4;
    private static final Duration LONGEST_CLOSING = Duration.ofSeconds(10);

    private final Supplier<Project> projects;
    private final Warehouse warehouse;
    private final Workspaces workspaces;
    private final EngineConfig engineConfig;
    private final QueryLog log;
    private final Places places = new Places();
    private final Places checking = new Places();
    private final Map<String, Watch> open = new HashMap<>();
    private final Semaphore openChecks = new Semaphore(MOST_OPEN_CHECKS);
    private final ExecutorService threads = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setNameFormat("query-%d").setDaemon(true).build());

    /** @param projects gives the last valid version, whose limits hold for the next query */
    public ReaderQueries(Supplier<Project> projects, Warehouse warehouse, Engines engines, QueryLog log) {
        this.projects = projects;
        this.warehouse = warehouse;
        this.workspaces = new Workspaces(warehouse, engines);
        this.engineConfig = engines.config();
        this.log = log;
    }

    /** Completes when the reader has taken the answer. */
    public CompletableFuture<Void> run(Order order, Reader reader) {
        var watch = new Watch(reader::hasLeft);
        return admitted(order.id(), watch, () -> runRecorded(order, reader, watch));
    }

    /** Finds what is wrong with a query without running it. It reads no row, so it is not recorded. */
    public CompletableFuture<Void> check(Question question, BooleanSupplier readerHasLeft) {
        if (!openChecks.tryAcquire()) {
            return CompletableFuture.failedFuture(new Unanswered(
                    Unanswered.Reason.BUSY, "too many queries are being checked; try again in a moment"));
        }
        return inBackground(() -> {
            var watch = new Watch(readerHasLeft);
            try (Places.Ticket ticket = checking.join(false)) {
                watch.awaitTurn(ticket, 1);
                Errand errand = errand(watch);
                watch.over(
                        Executors.callable(() -> errand.check(question)),
                        threads,
                        errand.project().config().limits().query().timeout(),
                        "query.timeout");
            } finally {
                openChecks.release();
            }
        });
    }

    /** Compares two versions of a table. That takes a query's place, and has a query's limits. */
    public CompletableFuture<Void> compare(
            Comparison comparison, BooleanSupplier readerHasLeft, Consumer<TableComparer.Result> answer) {
        var watch = new Watch(readerHasLeft);
        return admitted(UUID.randomUUID().toString(), watch, () -> {
            QueryLimits limits = projects.get().config().limits().query();
            try (Places.Ticket ticket = places.join(false)) {
                watch.awaitTurn(ticket, limits.atOnce());
                Errand errand = errand(watch);
                answer.accept(watch.over(
                        () -> errand.compare(comparison, engineConfig), threads, limits.timeout(), "query.timeout"));
            }
        });
    }

    /** Returns false if no query with this id is open, as when it has just ended. */
    public synchronized boolean cancel(String id) {
        Watch watch = open.get(id);
        if (watch != null) {
            watch.cancel("the query was cancelled");
        }
        return watch != null;
    }

    /** Ends every query, and waits until each is recorded as ended. */
    @Override
    public void close() {
        synchronized (this) {
            open.values().forEach(watch -> watch.cancel("the server is stopping"));
            threads.shutdown();
        }
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, LONGEST_CLOSING)) {
            LOG.warn("Some queries had not ended after {}", Wording.duration(LONGEST_CLOSING));
        }
    }

    private CompletableFuture<Void> admitted(String id, Watch watch, Work work) {
        try {
            admit(id, watch);
        } catch (Unanswered | RefusedException e) {
            return CompletableFuture.failedFuture(e);
        }
        return inBackground(() -> {
            try {
                work.run();
            } finally {
                dismiss(id);
            }
        });
    }

    private synchronized void admit(String id, Watch watch) {
        if (open.containsKey(id)) {
            throw new RefusedException("a query with the id " + id + " is running already");
        }
        if (open.size() >= MOST_OPEN) {
            throw new Unanswered(
                    Unanswered.Reason.BUSY, MOST_OPEN + " queries and downloads are under way; try again in a moment");
        }
        open.put(id, watch);
    }

    private synchronized void dismiss(String id) {
        open.remove(id);
    }

    private void runRecorded(Order order, Reader reader, Watch watch) throws IOException, InterruptedException {
        long entry = log.begin(order.asked())
                .orElseThrow(() -> new Unanswered(
                        Unanswered.Reason.BUSY,
                        "the queries of the last 24 hours have filled their record of " + Wording.size(log.bytesADay())
                                + ", and none runs unrecorded; try again later"));
        Stopwatch time = Stopwatch.createStarted();
        Optional<Long> rows = Optional.empty();
        try (Answer answer = compute(order, watch)) {
            rows = Optional.of(answer.written().rows());
            // The reader may get every row even if sending fails, so the rows are on the record before any leaves.
            log.end(entry, new QueryEntry.Ending(Outcome.ANSWERED, "", rows, time.elapsed()));
            reader.take(answer, time.elapsed());
        } catch (IOException e) {
            log.end(
                    entry,
                    new QueryEntry.Ending(
                            Outcome.CANCELLED, "the answer was not sent to its end", rows, time.elapsed()));
            throw e;
        } catch (RuntimeException e) {
            log.end(entry, ending(e, time.elapsed()));
            throw e;
        }
    }

    private Answer compute(Order order, Watch watch) throws InterruptedException {
        QueryLimits limits = projects.get().config().limits().query();
        try (Places.Ticket ticket = places.join(order.download())) {
            watch.awaitTurn(ticket, limits.atOnce());
            Errand errand = errand(watch);
            return watch.over(
                    () -> errand.answer(order.question(), order.format()),
                    threads,
                    order.download() ? limits.downloadTimeout() : limits.timeout(),
                    order.download() ? "query.download_timeout" : "query.timeout");
        }
    }

    private Errand errand(Watch watch) {
        Project project = projects.get();
        LocalDate today = Bizdates.at(log.clock().instant(), project.config().timezone());
        return new Errand(project, warehouse, workspaces, today, watch);
    }

    private static QueryEntry.Ending ending(RuntimeException failure, Duration elapsed) {
        boolean cancelled = failure instanceof Unanswered none && none.reason() == Unanswered.Reason.CANCELLED;
        String detail = failure instanceof DaybreakException || failure instanceof Unanswered
                ? String.valueOf(failure.getMessage())
                : "a fault of the server; its log says what";
        return new QueryEntry.Ending(cancelled ? Outcome.CANCELLED : Outcome.FAILED, detail, Optional.empty(), elapsed);
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private CompletableFuture<Void> inBackground(Work work) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        work.run();
                    } catch (IOException | InterruptedException e) {
                        throw new CompletionException(e);
                    }
                },
                threads);
    }
}
