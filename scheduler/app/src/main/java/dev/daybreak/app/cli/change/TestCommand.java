package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.StopSignal;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.cli.project.ParamOption;
import dev.daybreak.app.json.Json;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.unit.TestFiles;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.unit.Recorder;
import dev.daybreak.scheduler.unit.TestResult;
import dev.daybreak.scheduler.unit.TestResult.Status;
import dev.daybreak.scheduler.unit.TestRunner;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Run scripts on the rows that the files under tests/ give, and compare the results.")
public final class TestCommand implements Subcommand {
    private record TestJson(
            String name, String path, String task, Status state, String message, List<DiffJson> tables) {
        static TestJson of(TestResult result) {
            List<DiffJson> tables = new ArrayList<>();
            result.diffs()
                    .forEach((table, diff) -> tables.add(DiffJson.of(
                            table, Optional.empty(), Optional.of(result.task()), diff, "expected → actual")));
            return new TestJson(result.name(), result.path(), result.task(), result.status(), result.message(), tables);
        }
    }

    @Parameters(paramLabel = "NAME", description = "Names of tests or of their tasks, or globs; by default, all.")
    private List<String> names = List.of();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    @Option(names = "--record", paramLabel = "TASK", description = "Write a small test from a day that has run.")
    private @Nullable String recorded;

    @Option(names = "--bizdate", paramLabel = "DATE", description = "The day to record; by default, the task's latest.")
    private @Nullable LocalDate bizdate;

    @Option(names = "--at", paramLabel = "HH:MM", description = "The scheduled time, if the day has several.")
    private @Nullable LocalTime at;

    @Mixin
    private ParamOption params = new ParamOption();

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Invocation invocation) throws IOException {
        if (recorded == null ? bizdate != null || at != null : !names.isEmpty() || junit != null) {
            throw new DaybreakException(
                    ErrorCode.USAGE, "--bizdate and --at go with --record, and names and --junit go without it");
        }
        Project project = Invocation.valid(ProjectLoader.load(invocation.directory(), params.values()));
        try (StopSignal stop = new StopSignal(invocation.console());
                var runner = new TestRunner(project, params.values(), invocation.clock())) {
            stop.whenRaised(runner::cancel);
            return recorded == null
                    ? runAll(invocation, project, runner)
                    : record(invocation, project, project.task(recorded), runner);
        }
    }

    private Exit runAll(Invocation invocation, Project project, TestRunner runner) throws IOException {
        Stopwatch watch = Stopwatch.createStarted();
        List<TestResult> results = runner.runAll(TestFiles.named(project.config(), names), result -> {
            if (!format.isJson()) {
                TestText.print(result, invocation.out());
                invocation.out().flush();
            }
        });
        if (format.isJson()) {
            invocation.out().println(Json.of(Map.of("tests", Lists.transform(results, TestJson::of))));
        } else {
            invocation.err().println(TestText.summary(results, watch.elapsed()));
        }
        if (junit != null) {
            new JUnitReport(results).writeTo(invocation.workingDirectory().resolve(junit));
        }
        Set<Status> statuses = results.stream().map(TestResult::status).collect(toSet());
        if (statuses.contains(Status.INVALID)) {
            return Exit.BAD_INPUT;
        }
        return statuses.contains(Status.FAILED) ? Exit.FAILED : Exit.DONE;
    }

    private Exit record(Invocation invocation, Project project, Task task, TestRunner runner) {
        try (Services services = Services.openExisting(invocation)) {
            StateQueries queries = services.queries();
            LocalDate date = Optional.ofNullable(bizdate)
                    .or(() -> queries.scripts()
                            .latest(task.name())
                            .map(last -> last.key().bizdate()))
                    .orElseThrow(() -> new DaybreakException(
                            ErrorCode.USAGE, task.name() + " has not yet succeeded; give --bizdate"));
            InstanceKey key = queries.instances()
                    .named(
                            task.name(),
                            date,
                            Optional.ofNullable(at),
                            project.config().timezone())
                    .key();
            String path = new Recorder(project, key, params.values(), runner)
                    .record(new Workspaces(services.warehouse(), services.engines()), services.warehouse(), queries);
            invocation
                    .out()
                    .println(format.isJson() ? Json.of(Map.of("path", path)) : "Wrote " + path + ", which passes.");
            invocation.out().flush();
            invocation.err().println("It holds real rows. Read it before you commit it.");
            return Exit.DONE;
        }
    }
}
