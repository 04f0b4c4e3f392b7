package dev.daybreak.app.cli.change;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import dev.daybreak.app.cli.DateOptions;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.StopSignal;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.cli.TrialHomes;
import dev.daybreak.app.cli.project.ParamOption;
import dev.daybreak.app.json.Json;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.survey.Survey;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.trial.Trial;
import dev.daybreak.scheduler.trial.TrialReport;
import dev.daybreak.scheduler.trial.TrialRequest;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "try", description = "Run edited tasks on live data and show what would change; publish nothing.")
public final class TryCommand implements Subcommand {
    private enum Format {
        TEXT,
        JSON,
        MARKDOWN
    }

    private record TaskJson(String name, String bizdate, Optional<String> at, TrialReport.State state, String reason) {}

    private record TrialJson(String id, List<TaskJson> tasks, List<DiffJson> tables) {}

    @Parameters(paramLabel = "TASK", description = "Names or globs; by default, the tasks that have changed.")
    private List<String> tasks = List.of();

    @Option(
            names = "--on",
            paramLabel = "DIR",
            description = "The live project, whose data is read and whose scripts are the old ones.")
    private @Nullable Path on;

    @Mixin
    private DateOptions dates = new DateOptions();

    @Option(names = "--all", description = "Every task, changed or not.")
    private boolean all;

    @Option(names = "--empty-sources", description = "Read no rows and judge no checks, only to see which scripts run.")
    private boolean emptySources;

    @Option(names = "--key", paramLabel = "TABLE=c,…", description = "The columns by which a table's rows are paired.")
    private Map<String, String> keys = new LinkedHashMap<>();

    @Option(names = "--fail-on-diff", description = "Exit with 1 if any table differs.")
    private boolean failOnDiff;

    @Mixin
    private ComparingOptions comparing = new ComparingOptions();

    @Mixin
    private ParamOption params = new ParamOption();

    @Option(names = "--format", paramLabel = "text|json|markdown", description = "Text by default.")
    private Format format = Format.TEXT;

    @Override
    public Exit run(Invocation invocation) {
        if (all && !tasks.isEmpty()) {
            throw new DaybreakException(ErrorCode.USAGE, "give either tasks or --all, not both");
        }
        Optional<Invocation> live = Optional.ofNullable(on)
                .map(folder -> invocation.in(
                        invocation.workingDirectory().resolve(folder).normalize()))
                .filter(other -> !other.directory().equals(invocation.directory()));
        TrialRequest request = request(invocation, live);
        TrialReport report;
        try (StopSignal stop = new StopSignal(invocation.console());
                Services services = live.map(Services::openExisting).orElseGet(() -> Services.open(invocation));
                var progress = new TrialProgress(invocation.console(), invocation.clock())) {
            services.alsoReading(invocation.directory());
            var trial = new Trial(
                    request, services.config(), services.warehouse(), services.engines(), services.queries(), progress);
            stop.whenRaised(trial::cancel);
            report = trial.run();
        }
        print(report, invocation, live);
        List<Problem> errors = request.survey().map(Survey::errors).orElse(List.of());
        if (!errors.isEmpty()) {
            printErrors(errors, request.edited().project(), invocation);
            return Exit.BAD_INPUT;
        }
        return report.hasTrouble() || (failOnDiff && report.differs()) ? Exit.FAILED : Exit.DONE;
    }

    private TrialRequest request(Invocation invocation, Optional<Invocation> live) {
        ProjectConfig config = invocation.config();
        Optional<Survey> survey = emptySources ? Optional.of(invocation.survey(params.values())) : Optional.empty();
        LoadResult edited =
                survey.map(Survey::loaded).orElseGet(() -> ProjectLoader.load(invocation.directory(), params.values()));
        if (survey.isEmpty()) {
            Invocation.valid(edited);
        }
        live.map(Invocation::config)
                .filter(other ->
                        !other.timezone().normalized().equals(config.timezone().normalized()))
                .ifPresent(other -> {
                    throw new DaybreakException(
                            ErrorCode.USAGE,
                            "the live project's time zone is %s and this one's %s, and a trial cannot show what that changes; set timezone: %1$s in daybreak.yml"
                                    .formatted(other.timezone(), config.timezone()));
                });
        Map<TableName, List<String>> byTable = new HashMap<>();
        keys.forEach((table, columns) ->
                byTable.put(config.names().table(table), Splitter.on(',').splitToList(columns)));
        return new TrialRequest(
                edited,
                // A broken script there may be the very thing that the edit mends.
                live.map(other ->
                        ProjectLoader.load(other.directory(), params.values()).project()),
                tasks,
                all,
                dates.range().map(range -> Range.closed(range.from(), range.to())),
                survey,
                params.values(),
                byTable,
                comparing.by(List.of()),
                live.orElse(invocation)::commandLine);
    }

    private void print(TrialReport report, Invocation invocation, Optional<Invocation> live) {
        Invocation home = live.filter(other -> !report.tasks().isEmpty()
                        && !new TrialHomes(invocation.config()).note(report.id(), other.directory()))
                .orElse(invocation);
        var text = new TrialText(report);
        switch (format) {
            case JSON -> invocation.out().println(Json.of(json(report)));
            case MARKDOWN -> new TrialMarkdown(report).lines().forEach(invocation.out()::println);
            case TEXT -> {
                text.printTo(invocation.out());
                report.tables().stream()
                        .filter(table ->
                                table.diff().differs() && !table.table().isUnload())
                        .findFirst()
                        .ifPresent(table -> {
                            String query = "SELECT * FROM " + table.table() + " LIMIT 20";
                            invocation
                                    .out()
                                    .println("Query the result: "
                                            + home.commandLine(List.of("sql", "--trial", report.id(), query)));
                        });
            }
        }
    }

    /** The report has the first error of each script, so only those of the project as a whole are given in full. */
    private static void printErrors(List<Problem> errors, Project project, Invocation invocation) {
        Set<String> scripts = project.tasks().stream().map(Task::path).collect(toSet());
        invocation.out().flush();
        errors.stream()
                .filter(error -> !scripts.contains(error.path()) || Survey.isOfTheGraph(error))
                .forEach(invocation.err()::println);
        invocation
                .err()
                .println("The project cannot run as it is, because of " + Wording.count(errors.size(), "error")
                        + ". List them: " + invocation.commandLine(List.of("validate")));
    }

    private static TrialJson json(TrialReport report) {
        return new TrialJson(
                report.id(),
                report.tasks().stream()
                        .map(task -> new TaskJson(
                                task.key().task(),
                                Bizdates.format(task.key().bizdate()),
                                Optional.of(task.key().slot())
                                        .filter(slot -> !slot.equals(InstanceKey.WHOLE_DAY))
                                        .map(String::valueOf),
                                task.state(),
                                task.reason()))
                        .toList(),
                report.tables().stream()
                        .map(table -> DiffJson.of(
                                table.table(),
                                Optional.of(table.writer().bizdate()),
                                Optional.of(table.writer().task()),
                                table.diff(),
                                table.remark()))
                        .toList());
    }
}
