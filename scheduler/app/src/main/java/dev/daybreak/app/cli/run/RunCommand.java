package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run one business date now, and wait for it.")
public final class RunCommand implements Subcommand {
    @Option(names = "--bizdate", paramLabel = "DATE", description = "By default, yesterday.")
    private @Nullable LocalDate bizdate;

    @Option(names = "--at", paramLabel = "HH:MM", description = "Only this time, of tasks that have several a day.")
    private @Nullable LocalTime at;

    @Option(
            names = "--only",
            paramLabel = "TASK@DATE[THH:MM]",
            arity = "1..*",
            description = "Exactly these instances, of any dates.")
    private List<InstanceKey> only = new ArrayList<>();

    @Mixin
    private RequestOptions options = new RequestOptions();

    @Override
    public Exit run(Invocation invocation) throws InterruptedException {
        if (options.continuation().isPresent()) {
            return RequestRun.continued(invocation, options, bizdate != null || at != null || !only.isEmpty());
        }
        LocalDate date = bizdate != null ? bizdate : invocation.yesterday();
        Request request = options.request(Request.Kind.RUN, DateRange.of(date), Optional.ofNullable(at));
        if (!only.isEmpty() && (bizdate != null || !request.tasks().isEmpty())) {
            throw new DaybreakException(ErrorCode.USAGE, "give either --only, or tasks and --bizdate");
        }
        return new RequestRun(invocation, options, only.isEmpty() ? request : request.limitedTo(only)).run();
    }
}
