package dev.daybreak.app.cli.change;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.StopSignal;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.json.Json;
import dev.daybreak.engine.Disk;
import dev.daybreak.project.Project;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.operation.TableComparer;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.TableName;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compare a table with its past, its held version, another table or a file.")
public final class DiffCommand implements Subcommand {
    private static final Pattern LIKE_A_FILE = Pattern.compile("(?i).*(/.*|\\.(csv|tsv|txt|jsonl?|parquet|gz|xlsx?))");

    @Parameters(paramLabel = "TABLE")
    private String table = "";

    @Option(
            names = "--before",
            paramLabel = "COMMIT",
            description = "With the table as it was before a commit in its history.")
    private @Nullable Long commit;

    @Option(names = "--held", description = "With the rows that a check holds back.")
    private boolean held;

    @Option(
            names = "--with",
            paramLabel = "TABLE_OR_FILE",
            description = "With another table, or a file that LOAD can read.")
    private @Nullable String other;

    @Option(names = "--bizdate", paramLabel = "DATE", description = "Only the partitions that name this day.")
    private @Nullable LocalDate bizdate;

    @Option(
            names = "--at",
            paramLabel = "HH:MM",
            description = "For --held, the scheduled time, if the day has several.")
    private @Nullable LocalTime at;

    @Option(
            names = "--key",
            split = ",",
            paramLabel = "COLUMN",
            description = "By default, the primary key or a unique rule's.")
    private List<String> key = List.of();

    @Option(
            names = "--property",
            paramLabel = "KEY=VALUE",
            description = "How to read the file, as in LOAD's SERDEPROPERTIES.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Mixin
    private ComparingOptions comparing = new ComparingOptions();

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Invocation invocation) throws IOException {
        if (Stream.of(commit != null, held, other != null)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new DaybreakException(
                    ErrorCode.USAGE, "give one of --before COMMIT, --held and --with TABLE_OR_FILE");
        }
        Optional<Path> file = file(invocation);
        try (StopSignal stop = new StopSignal(invocation.console());
                Services services = Services.openExisting(invocation)) {
            file.ifPresent(found -> services.alsoReading(Disk.parent(found)));
            // Only the keys are needed of it, so a broken script does not keep anybody from comparing.
            Project project = ProjectLoader.load(invocation.directory()).project();
            TableName name = services.config().names().table(table);
            try (var comparer = new TableComparer(
                    project,
                    services.warehouse(),
                    services.engines(),
                    name,
                    Optional.ofNullable(bizdate),
                    comparing.by(key))) {
                stop.whenRaised(comparer::cancel);
                TableComparer.Result result = compare(comparer, services, file);
                print(invocation.out(), name, result);
                return result.diff().differs() ? Exit.FAILED : Exit.DONE;
            }
        }
    }

    private TableComparer.Result compare(TableComparer comparer, Services services, Optional<Path> file) {
        if (commit != null) {
            return comparer.withPast(commit);
        }
        if (other == null) {
            return comparer.withHeld(services.queries(), Optional.ofNullable(at));
        }
        Map<String, String> lowered = new HashMap<>();
        properties.forEach((name, value) -> lowered.put(name.toLowerCase(Locale.ROOT), value));
        return file.isPresent()
                ? comparer.withFile(new FileLayout(file.get().toString(), "", "", lowered), other)
                : comparer.withTable(services.config().names().table(other));
    }

    /** A path starts from where the user stands, or else from the project. A bare word that names a folder is a table. */
    private Optional<Path> file(Invocation invocation) throws IOException {
        String path = other;
        if (path == null) {
            return Optional.empty();
        }
        boolean meansAFile = LIKE_A_FILE.matcher(path).matches();
        for (Path start : List.of(invocation.workingDirectory(), invocation.directory())) {
            if (meansAFile ? Files.exists(start.resolve(path)) : Files.isRegularFile(start.resolve(path))) {
                return Optional.of(start.resolve(path).toRealPath());
            }
        }
        if (meansAFile) {
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    "there is no file " + invocation.workingDirectory().resolve(path));
        }
        return Optional.empty();
    }

    private void print(PrintWriter out, TableName name, TableComparer.Result result) {
        if (format.isJson()) {
            out.println(Json.of(DiffJson.of(name, result)));
            return;
        }
        var text = new DiffText(result.diff());
        out.println(name
                + result.bizdate().map(date -> " " + Bizdates.format(date)).orElse("") + " (" + result.sides() + ")");
        out.println(text.summary());
        text.details().forEach(line -> out.println("  " + line));
    }
}
