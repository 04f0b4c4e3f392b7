package dev.daybreak.scheduler.unit;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.warehouse.Branch;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Comparisons;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.TableKeys;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.unit.TestReader;
import dev.daybreak.project.unit.UnitTest;
import dev.daybreak.project.unit.UnitTest.Listing;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.quality.QualityGate;
import dev.daybreak.scheduler.unit.TestResult.Status;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs tests on DuckDB, in a temporary folder that ends with it. Safe to share between threads. */
public final class TestRunner implements AutoCloseable {
    private static final DiffOptions COMPARING = new DiffOptions(List.of(), DiffOptions.TOLERANCE, 10);

    private final Project project;
    private final Path folder;
    private final Engines engines;
    private final Clock clock;
    private final Workspaces workspaces;
    private final Map<String, String> params;
    private final Set<Workspace> running = ConcurrentHashMap.newKeySet();
    private volatile boolean cancelled;

    /** @param params the values of the variables that a test does not give */
    public TestRunner(Project project, Map<String, String> params, Clock clock) {
        this.params = params;
        this.project = project;
        this.clock = clock;
        ProjectConfig config = project.config();
        folder = Disk.unchecked(() -> Files.createTempDirectory("daybreak-test").toRealPath());
        engines = new Engines(new EngineConfig(
                Stream.concat(Stream.of(folder, config.directory()), config.allowedFolders().stream())
                        .toList(),
                folder.resolve("spill"),
                config.timezone(),
                config.limits().memoryBytes(),
                Optional.empty()));
        workspaces = new Workspaces(Branch.ofNothing(folder, clock), engines);
    }

    /** Runs tests side by side, and hands over each result in their order. */
    public List<TestResult> runAll(List<String> paths, Consumer<TestResult> listener) {
        ExecutorService threads =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Threads.named("test"));
        try {
            List<CompletableFuture<TestResult>> results = paths.stream()
                    .map(path -> CompletableFuture.supplyAsync(() -> run(path), threads))
                    .toList();
            results.forEach(result -> listener.accept(result.join()));
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            cancel();
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        } finally {
            threads.shutdown();
            Uninterruptibles.awaitTerminationUninterruptibly(threads);
        }
    }

    /** Stops the running tests, and refuses later ones. For any thread. */
    public void cancel() {
        cancelled = true;
        running.forEach(Workspace::cancel);
    }

    /** @param path that of the test's file, from the project's folder */
    TestResult run(String path) {
        Stopwatch watch = Stopwatch.createStarted();
        String task = "";
        try {
            UnitTest test = TestReader.read(project.config().directory(), path).withDefaults(params);
            task = test.task().text();
            Map<TableName, TableDiff> diffs = new LinkedHashMap<>();
            Optional<String> failure = run(test, diffs);
            return new TestResult(
                    path,
                    task,
                    failure.isEmpty() ? Status.PASSED : Status.FAILED,
                    failure.orElse(""),
                    diffs,
                    watch.elapsed());
        } catch (DaybreakException e) {
            Status status = e.problem().path().equals(path) ? Status.INVALID : Status.FAILED;
            return new TestResult(
                    path,
                    task,
                    status,
                    Redaction.of(project.config()).apply(e.getMessage()),
                    Map.of(),
                    watch.elapsed());
        }
    }

    /** Reads a test that is in no file of the project. */
    UnitTest read(String text) {
        Path file = Disk.unchecked(() -> Files.writeString(Files.createTempFile(folder, "recorded", ".yml"), text));
        return TestReader.read(folder, folder.relativize(file).toString());
    }

    /** Runs the task on the given rows, and hands over the workspace with its output and what the checks make of that. */
    <T> T afterRunning(UnitTest test, Outcomes<T> inspection) {
        var stage = new Stage(project, test, workspaces, Branch.ofNothing(folder, clock));
        List<Statement> script = stage.script();
        stage.fill();
        Workspace workspace = stage.open();
        running.add(workspace);
        try (workspace) {
            if (cancelled) {
                throw new CancellationException();
            }
            script.forEach(workspace::execute);
            QualityReport report = test.checks()
                    ? QualityGate.WITHOUT_HISTORY.inspect(project, stage.key(), test.params(), workspace)
                    : QualityReport.EMPTY;
            return inspection.of(stage, workspace, report);
        } finally {
            running.remove(workspace);
        }
    }

    /** Looks at what a test's task has done. */
    interface Outcomes<T> {
        T of(Stage stage, Workspace workspace, QualityReport report);
    }

    /** The partitions that a script has written. Where it has written none, those of its date stand for them. */
    static TableRows outputOf(WorkingTable table, LocalDate bizdate) {
        Set<Partition> written = Set.copyOf(table.stagedPartitions());
        return TableRows.of(table, PartitionFilter.ALL)
                .where(file -> written.isEmpty()
                        ? PartitionDays.of(file.partition()).stream().allMatch(bizdate::equals)
                        : written.contains(file.partition()));
    }

    @Override
    public void close() {
        engines.close();
        Disk.delete(folder);
    }

    /** Returns why the test fails, and adds the tables that differ to {@code diffs}. */
    private Optional<String> run(UnitTest test, Map<TableName, TableDiff> diffs) {
        return afterRunning(test, (stage, workspace, report) -> {
            for (Listing listing : test.expect()) {
                TableName name = stage.tableOf(listing, stage.task().tables(Role.WRITTEN), "writes");
                WorkingTable table = workspace
                        .revisions()
                        .table(name)
                        .orElseThrow(() -> listing.table()
                                .refusal(
                                        ErrorCode.UNKNOWN_TABLE,
                                        name + " is no table with rows of its own once the script has ended"));
                TableDiff diff = compare(stage, stage.rowsOf(listing, table.schema()), table, workspace.comparisons());
                if (diff.differs()) {
                    diffs.put(name, diff);
                }
            }
            if (!diffs.isEmpty()) {
                return Optional.of(
                        "the rows of " + Wording.list(List.copyOf(diffs.keySet()), 5) + " are not the expected ones");
            }
            return verdictOn(report, test.expectBlocked());
        });
    }

    /** A check that could not be judged also holds data back, but is not the block that a test means. */
    private static Optional<String> verdictOn(QualityReport report, boolean expectBlocked) {
        if (expectBlocked) {
            return report.results().stream().anyMatch(result -> result.verdict() == Verdict.BLOCK)
                    ? Optional.empty()
                    : Optional.of(
                            "no check blocks these rows" + (report.reason().isEmpty() ? "" : ": " + report.reason()));
        }
        if (!report.holds()) {
            return Optional.empty();
        }
        return Optional.of(
                "a check holds these rows back: " + report.reason()
                        + ". If that is meant, add expect_blocked: true; if the sample is just too small for it, checks: false");
    }

    private TableDiff compare(Stage stage, ListedRows listed, WorkingTable table, Comparisons rows) {
        TableSchema schema = table.schema();
        Path home = project.config().directory();
        List<Column> named = listed.namedColumns(rows, home);
        List<Column> compared = named.isEmpty() ? schema.allColumns() : named;
        List<Column> keys =
                schema.partitionColumns().stream().filter(compared::contains).toList();
        TableRows expected = listed.located(() -> listed.listing().file().isPresent()
                ? rows.read(listed.layout(home), schema.name(), compared)
                : rows.read(listed.typed(keys), schema.name(), compared));
        TableRows actual = outputOf(table, stage.key().bizdate()).keeping(compared::contains);
        return rows.diff(
                expected,
                actual,
                COMPARING.by(TableKeys.of(project, stage.task().template(schema.name()), schema)));
    }
}
