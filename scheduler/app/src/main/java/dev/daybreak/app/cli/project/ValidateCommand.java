package dev.daybreak.app.cli.project;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.json.Json;
import dev.daybreak.app.json.ProblemJson;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.text.Wording;
import dev.daybreak.project.validate.Revalidation;
import dev.daybreak.project.validate.Validator;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "validate", description = "Check the scripts, the graph and the configuration, and give advice.")
public final class ValidateCommand implements Subcommand {
    @Option(names = "--strict", description = "Fail on warnings too.")
    private boolean strict;

    @Option(names = "--live", description = "Check against the stored tables, as a run would find them.")
    private boolean live;

    @Mixin
    private FormatOption format = new FormatOption();

    @Mixin
    private ParamOption params = new ParamOption();

    @Override
    public Exit run(Invocation invocation) {
        if (live) {
            LoadResult loaded = ProjectLoader.load(invocation.directory(), params.values());
            return report(
                    invocation,
                    loaded.project(),
                    loaded.configIsValid()
                            ? againstWarehouse(invocation, loaded)
                            : Validator.validate(loaded, params.values(), Optional.empty()));
        }
        Revalidation.Outcome outcome =
                Revalidation.of(invocation.directory(), params.values(), System.getenv(), UserCache.memos());
        return report(invocation, outcome.project(), outcome.problems());
    }

    private Exit report(Invocation invocation, Project project, List<Problem> found) {
        List<Problem> problems = Stream.concat(
                        found.stream(),
                        endOfCalendar(project, invocation.clock().instant()).stream())
                .sorted(Problem.READING_ORDER)
                .toList();
        long errors = problems.stream().filter(Problem::isError).count();
        if (format.isJson()) {
            invocation.out().println(Json.of(Map.of("problems", ProblemJson.of(problems))));
        } else {
            problems.forEach(invocation.out()::println);
            invocation.out().flush();
            invocation.err().println(summary(project.tasks().size(), errors, problems.size() - errors));
        }
        return errors > 0 || (strict && !problems.isEmpty()) ? Exit.BAD_INPUT : Exit.DONE;
    }

    private List<Problem> againstWarehouse(Invocation invocation, LoadResult loaded) {
        try (Services services = Services.open(invocation)) {
            if (!services.hasState()) {
                return Validator.validate(loaded, params.values(), Optional.of(Stored.nothing()));
            }
            try (StoredSchemas schemas = new StoredSchemas(services.warehouse())) {
                return Validator.validate(loaded, params.values(), Optional.of(schemas.stored()));
            }
        }
    }

    /** Loading knows no clock, so that it gives the same on every day. */
    private static Optional<Problem> endOfCalendar(Project project, Instant now) {
        Holidays holidays = project.holidays();
        return holidays.beyondTheEnd(LocalDate.ofInstant(now, project.config().timezone()))
                .map(sentence -> Problem.warning(
                        holidays.file(), Position.NONE, ErrorCode.BAD_FILE, sentence + "; add the later holidays"));
    }

    private static String summary(int tasks, long errors, long warnings) {
        String found = errors + warnings == 0
                ? "no problems"
                : Wording.count(errors, "error") + ", " + Wording.count(warnings, "warning");
        return "Checked " + Wording.count(tasks, "task") + ": " + found + ".";
    }
}
