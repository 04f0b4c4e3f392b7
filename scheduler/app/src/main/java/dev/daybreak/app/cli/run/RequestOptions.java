package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.project.ParamOption;
import dev.daybreak.project.config.ProjectConfig.ClockMode;
import dev.daybreak.project.config.ProjectConfig.MaxPt;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.Request.Flag;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that {@code run} and {@code backfill} share. */
final class RequestOptions {
    @Parameters(paramLabel = "TASK", description = "Names or globs; by default all but the manual tasks.")
    private List<String> tasks = new ArrayList<>();

    @Option(names = "--upstream", description = "Also run what the tasks depend on.")
    private boolean upstream;

    @Option(names = "--downstream", description = "Also run what depends on the tasks.")
    private boolean downstream;

    @Option(
            names = "--resume",
            description = "Run only what has not succeeded, is stale, or a stopped request had not reached.")
    private boolean resume;

    @Option(
            names = "--continue",
            paramLabel = "NUMBER",
            description = "Finish the stopped or failed request with this number, exactly as it was asked for.")
    private @Nullable Long continued;

    @Option(
            names = "--outdated",
            description = "With --resume or --continue, also rerun what an older version of its task computed.")
    private boolean outdated;

    @Option(names = "--force", description = "Publish even where an input is missing.")
    private boolean force;

    @Option(
            names = "--append-again",
            description = "Add a rerun's rows even where those of the earlier run cannot be taken back.")
    private boolean appendAgain;

    @Option(names = "--reload", description = "Let a load that names no date replace the data of a past date.")
    private boolean reload;

    @Option(
            names = "--drop-edits",
            description = "Rerun from a table's earlier version even if that loses changes made by hand.")
    private boolean dropEdits;

    @Option(names = "--early", description = "Also run dates and hours that have not come.")
    private boolean early;

    @Mixin
    private ParamOption params = new ParamOption();

    @Option(
            names = "--max-pt",
            paramLabel = "bizdate|latest",
            description = "Whether MAX_PT sees partitions that later bizdates wrote.")
    private @Nullable MaxPt maxPt;

    @Option(names = "--clock", paramLabel = "scheduled|real", description = "What getdate() gives in a late run.")
    private @Nullable ClockMode clock;

    @Option(names = "--parallel", paramLabel = "N", description = "How many tasks run at once; by default, the slots.")
    private @Nullable Integer parallel;

    @Option(names = "--skip-invalid", description = "Leave out broken scripts, and whatever may depend on them.")
    boolean skipInvalid;

    @Option(names = "--dry-run", description = "Print the plan and its hazards, and run nothing.")
    boolean dryRun;

    @Option(
            names = "--profile",
            description = "Show the time and the rows of each statement, and joins that multiply rows.")
    private boolean profile;

    Optional<Continuation> continuation() {
        return Optional.ofNullable(continued).map(id -> new Continuation(id, outdated));
    }

    /** Whether it says anything that a request which is continued has settled already. */
    boolean shapesARequest() {
        return !tasks.isEmpty()
                || !params.values().isEmpty()
                || Stream.of(maxPt, clock, parallel).anyMatch(Objects::nonNull)
                || Stream.of(Flag.values()).anyMatch(flag -> flag != Flag.OUTDATED && isSet(flag));
    }

    Request request(Request.Kind kind, DateRange dates, Optional<LocalTime> at) {
        Set<Flag> flags = EnumSet.allOf(Flag.class);
        flags.removeIf(flag -> !isSet(flag));
        return new Request(
                kind,
                tasks,
                dates.from(),
                dates.to(),
                at,
                flags,
                params.values(),
                Optional.ofNullable(maxPt),
                Optional.ofNullable(clock),
                parallel == null ? OptionalInt.empty() : OptionalInt.of(parallel));
    }

    private boolean isSet(Flag flag) {
        return switch (flag) {
            case UPSTREAM -> upstream;
            case DOWNSTREAM -> downstream;
            case RESUME -> resume;
            case OUTDATED -> outdated;
            case FORCE -> force;
            case APPEND_AGAIN -> appendAgain;
            case RELOAD -> reload;
            case DROP_EDITS -> dropEdits;
            case EARLY -> early;
            case PROFILE -> profile;
        };
    }
}
