package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.time.LocalTime;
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

    @Mixin
    private RequestOptions options = new RequestOptions();

    @Override
    public Exit run(Invocation invocation) throws InterruptedException {
        LocalDate date = bizdate != null ? bizdate : invocation.yesterday();
        Request request = options.request(Request.Kind.RUN, DateRange.of(date), Optional.ofNullable(at));
        return new RequestRun(invocation, options, request).run();
    }
}
