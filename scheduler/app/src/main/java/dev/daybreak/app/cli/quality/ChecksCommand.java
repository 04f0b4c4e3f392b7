package dev.daybreak.app.cli.quality;

import dev.daybreak.app.cli.DateOptions;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.ProjectState;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.json.CheckJson;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.quality.CheckReplay;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "checks", description = "Show check results; by default, of the latest date.")
public final class ChecksCommand implements Subcommand {
    @Parameters(paramLabel = "TASK", description = "Names or globs; by default all.")
    private List<String> tasks = new ArrayList<>();

    @Mixin
    private DateOptions dates = new DateOptions();

    @Option(names = "--replay", description = "Judge the stored partitions by today's rules, and change nothing.")
    private boolean replay;

    @Option(names = "--problems", description = "Only warnings, blocks and errors.")
    private boolean problemsOnly;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Invocation invocation) {
        Optional<DateRange> range = dates.range();
        try (Services services = Services.open(invocation)) {
            List<RecordedCheck> all =
                    replay ? replayed(invocation, services, range) : recorded(invocation, services, range);
            List<RecordedCheck> shown = all.stream()
                    .filter(check -> !problemsOnly || check.result().verdict().isProblem())
                    .toList();
            if (format.isJson()) {
                invocation.out().println(CheckJson.document(shown));
            } else if (all.isEmpty()) {
                invocation
                        .err()
                        .println((replay ? "No stored data with checks" : "No check results")
                                + range.map(days -> " for " + days).orElse(" yet") + ".");
            } else {
                ChecksReport.print(shown, invocation.out());
                approvals(services, shown).forEach(invocation.out()::println);
                invocation
                        .out()
                        .println(ChecksReport.tally(all)
                                + range.filter(days -> replay)
                                        .map(days -> coverage(all, days))
                                        .orElse(""));
            }
            return Exit.DONE;
        }
    }

    private static Stream<String> approvals(Services services, List<RecordedCheck> checks) {
        var trail = services.queries().audit();
        return checks.stream()
                .filter(RecordedCheck::approved)
                .map(RecordedCheck::key)
                .distinct()
                .flatMap(key -> trail.of(key).stream()
                        .filter(entry -> entry.action().equals("approve"))
                        .limit(1)
                        .map(entry -> key + " was " + entry.actor().did("approved")));
    }

    /** Days that are held, expired or never ran have no stored data, and their absence must not look like a pass. */
    private static String coverage(List<RecordedCheck> replayed, DateRange asked) {
        long judged =
                replayed.stream().map(check -> check.key().bizdate()).distinct().count();
        long days = ChronoUnit.DAYS.between(asked.from(), asked.to()) + 1;
        return " over " + judged + " of " + Wording.count(days, "day") + "; nothing was changed";
    }

    private List<RecordedCheck> recorded(Invocation invocation, Services services, Optional<DateRange> range) {
        List<String> names = ProjectState.open(invocation, services).taskNames(tasks);
        if (!services.hasState()) {
            return List.of();
        }
        var queries = services.queries().checks();
        return range.or(() -> queries.latestBizdate(names).map(DateRange::of))
                .map(days -> queries.between(names, days.from(), days.to()))
                .orElse(List.of());
    }

    private List<RecordedCheck> replayed(Invocation invocation, Services services, Optional<DateRange> range) {
        DateRange days = range.orElseThrow(
                () -> new DaybreakException(ErrorCode.USAGE, "--replay needs --bizdate, or both --from and --to"));
        Project project = invocation.project();
        List<Task> chosen = tasks.isEmpty()
                ? List.copyOf(project.tasks())
                : tasks.stream()
                        .flatMap(pattern -> project.matching(pattern).stream())
                        .distinct()
                        .toList();
        if (!services.hasState()) {
            return List.of();
        }
        var workspaces = new Workspaces(services.warehouse(), services.engines());
        Supplier<Workspace> opener = () -> Workspace.begin(services.warehouse(), workspaces.optionsOf(project));
        try (Workspace workspace = opener.get()) {
            return new CheckReplay(services.state(), project, workspace, opener).replay(chosen, days.from(), days.to());
        }
    }
}
