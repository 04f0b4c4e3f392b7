package dev.daybreak.scheduler;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Range;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.Scratch;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.TestProject;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.operation.Operations;
import dev.daybreak.scheduler.operation.SqlSession;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.trial.Trial;
import dev.daybreak.scheduler.trial.TrialListener;
import dev.daybreak.scheduler.trial.TrialReport;
import dev.daybreak.scheduler.trial.TrialRequest;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A project folder with a state database and a warehouse of its own, and the means to look into them. */
public final class Site implements AutoCloseable {
    public static final LocalDate DAY = LocalDate.of(2022, 10, 1);
    public static final Duration PATIENCE = Duration.ofSeconds(90);
    public static final Actor ADA = new Actor("ada", "looked into it");

    /** Quick to notice what no notification tells. */
    public static final Pace BRISK = new Pace(
            Duration.ofMillis(50),
            Duration.ofSeconds(30),
            Duration.ofMillis(200),
            Duration.ofMillis(50),
            Duration.ZERO);

    private static final Engines ENGINES = new Engines(
            new EngineConfig(List.of(Scratch.ROOT), Scratch.ROOT.resolve("daybreak-test-spill"), ZoneOffset.UTC));

    public final TestProject files;
    public final StateAddress address;
    public final StateDatabase state;
    public final Warehouse warehouse;
    public final Clock clock;

    public Site(Path directory, Clock clock) {
        this(directory, clock, TestDatabases.freshAddress());
    }

    public Site(Path directory, Clock clock, StateAddress address) {
        this.files = new TestProject(directory);
        this.clock = clock;
        this.address = address;
        this.state = StateDatabase.openExternal(address);
        this.warehouse =
                Warehouse.open(directory.resolve(".daybreak/warehouse"), state.dataSource(), Optional.empty(), clock);
        if (!Files.exists(directory.resolve("daybreak.yml"))) {
            configure();
        }
    }

    /** A clock at some time, in UTC, of the day on which {@link #DAY} is the bizdate. */
    public static TestClock clockAt(String time) {
        return new TestClock(DAY.plusDays(1).atTime(LocalTime.parse(time)).toInstant(ZoneOffset.UTC));
    }

    /** The daily instance some days after {@link #DAY}. */
    public static InstanceKey key(String task, int day) {
        return InstanceKey.daily(task, DAY.plusDays(day));
    }

    public void configure(String... lines) {
        files.config("timezone: UTC\n" + String.join("\n", lines));
    }

    /** A task that does nothing, joined to its parents by annotations. */
    public void gate(String name, String annotations, String... parents) {
        files.task(name, "--@extra_output=" + name, "--@extra_input=" + String.join(",", parents), annotations);
    }

    public Scheduler scheduler(Pace pace) {
        return Scheduler.open(files.load(), state, warehouse, ENGINES, clock, pace);
    }

    public TaskRunner runner() {
        return new TaskRunner(new Workspaces(warehouse, ENGINES), state);
    }

    public Scheduler serve() {
        Scheduler scheduler = scheduler(BRISK);
        scheduler.serve();
        return scheduler;
    }

    public RequestSummary run(Request request) throws InterruptedException {
        return run(request, RequestListener.SILENT);
    }

    public RequestSummary run(Request request, RequestListener listener) throws InterruptedException {
        try (Scheduler scheduler = scheduler(BRISK)) {
            return scheduler.submit(request, "test", listener).await(PATIENCE).orElseThrow();
        }
    }

    /** Runs a request that must succeed, and returns the instances that it ran, in the order of their start. */
    public List<String> started(Request request) throws InterruptedException {
        List<String> started = new CopyOnWriteArrayList<>();
        RequestSummary summary = run(request, new RequestListener() {
            @Override
            public void started(InstanceKey instance) {
                started.add(instance.toString());
            }
        });
        assertThat(summary.rootCauses()).isEmpty();
        assertThat(summary.succeeded()).isTrue();
        return started;
    }

    public static RequestListener warningsTo(List<String> warnings) {
        return new RequestListener() {
            @Override
            public void warned(String message) {
                warnings.add(message);
            }
        };
    }

    public void markSuccess(InstanceKey key) {
        WorkQueue.of(state, clock)
                .byHand(warehouse)
                .markSuccess(key, Optional.of(files.read().project()), ADA);
    }

    public Operations operations() {
        return new Operations(files.read().project().config(), state, warehouse, ENGINES, clock);
    }

    /** Runs statements by hand, and returns the last one's rows with their values joined by spaces. */
    public List<String> sql(String statements) {
        return sql(statements, Optional.empty());
    }

    public List<String> sql(String statements, Optional<InstanceKey> held) {
        return rowsOf(
                statements,
                held.map(key -> SqlSession.overHeldData(setting(), all(), key))
                        .orElseGet(() -> SqlSession.open(setting(), state, clock)));
    }

    private static List<String> rowsOf(String statements, SqlSession session) {
        try (session) {
            Rows last = Rows.NONE;
            for (Statement statement :
                    Parser.parse(SourceText.of("", statements)).statements()) {
                last = session.execute(statement).rows();
            }
            return last.values().stream()
                    .map(row -> row.stream().map(String::valueOf).collect(joining(" ")))
                    .toList();
        }
    }

    /** Tries the tasks that have changed, on a range of dates. */
    public TrialReport tryEdits(LocalDate from, LocalDate to) {
        LoadResult edited = files.read();
        var request = new TrialRequest(
                edited,
                Optional.empty(),
                List.of(),
                false,
                Optional.of(Range.closed(from, to)),
                Optional.empty(),
                Map.of(),
                Map.of(),
                new DiffOptions(List.of(), 0, 1),
                ShellWords::daybreak);
        return new Trial(request, edited.orThrow().config(), warehouse, ENGINES, all(), TrialListener.SILENT).run();
    }

    /** Like {@link #sql}, on the tables as a trial has left them. */
    public List<String> sql(String statements, TrialReport trial) {
        return rowsOf(statements, SqlSession.overTrial(setting(), trial.id()));
    }

    private SqlSession.Setting setting() {
        return new SqlSession.Setting(files.load(), warehouse, ENGINES, Engines.DUCKDB, Optional.empty());
    }

    /** Looks less often as the wait goes on, since each look takes a core from what is being waited for. */
    public static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval((looks, previous) -> Duration.ofMillis(Math.min(20L * looks, 500)));
    }

    public void awaitState(InstanceKey key, InstanceState expected) {
        eventually()
                .untilAsserted(() -> assertThat(queries().find(key).map(InstanceView::state))
                        .as("%s", queries().find(key))
                        .contains(expected));
    }

    /** As a command does before it reads the state. */
    public void takeOver() {
        WorkQueue.of(state, clock).takeover().fromDeadNodes();
    }

    public StateQueries all() {
        return StateQueries.of(state, clock);
    }

    public SchedulerHealth health() {
        return all().health(List.of());
    }

    public InstanceQueries queries() {
        return all().instances();
    }

    public InstanceView instance(InstanceKey key) {
        return queries().find(key).orElseThrow();
    }

    public List<InstanceView> instances(String... tasks) {
        return queries().between(List.of(tasks), DAY.minusYears(1000), DAY.plusYears(50));
    }

    /** Such as {@code a 20221001 SUCCEEDED}, for every instance of the tasks. */
    public List<String> states(String... tasks) {
        return instances(tasks).stream()
                .map(view -> view.key() + " " + view.state())
                .toList();
    }

    public List<String> stale() {
        return instances().stream()
                .filter(InstanceView::stale)
                .map(view -> view.key().toString())
                .toList();
    }

    public List<AttemptEnding> endings(InstanceKey key) {
        return queries().attempts(key).stream()
                .flatMap(attempt -> attempt.ending().stream())
                .toList();
    }

    /** Of all of an instance's attempts. */
    public String log(InstanceKey key) {
        return queries().attempts(key).stream().map(AttemptView::log).collect(joining());
    }

    /** Such as {@code FAILED a 20221001}, for every alert outside a backfill, repeats included, oldest first. */
    public List<String> alerts() {
        return state.dsl()
                .selectFrom(ALERT)
                .where(ALERT.BATCH.isNull())
                .orderBy(ALERT.ID)
                .fetch(alert -> alert.getKind() + " " + alert.getTitle());
    }

    @Override
    public void close() {
        state.close();
    }
}
