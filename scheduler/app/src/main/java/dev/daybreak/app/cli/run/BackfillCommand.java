package dev.daybreak.app.cli.run;

import dev.daybreak.app.cli.DateRange;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backfill", description = "Run a range of business dates, and wait for them.")
public final class BackfillCommand implements Subcommand {
    @Option(names = "--from", paramLabel = "DATE", description = "The first business date.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last business date, included.")
    private @Nullable LocalDate to;

    @Option(
            names = "--days",
            paramLabel = "N",
            description = "Instead of a range, the N business dates that end yesterday.")
    private @Nullable Integer days;

    @Mixin
    private RequestOptions options = new RequestOptions();

    @Override
    public Exit run(Invocation invocation) throws InterruptedException {
        if (options.continuation().isPresent()) {
            return RequestRun.continued(invocation, options, from != null || to != null || days != null);
        }
        Request request = options.request(Request.Kind.BACKFILL, dates(invocation), Optional.empty());
        return new RequestRun(invocation, options, request).run();
    }

    private DateRange dates(Invocation invocation) {
        if (from != null && to != null && days == null) {
            return new DateRange(from, to);
        }
        if (from != null || to != null || days == null) {
            throw new DaybreakException(ErrorCode.USAGE, "give either --days, or both --from and --to");
        }
        if (days < 1) {
            throw new DaybreakException(ErrorCode.USAGE, "--days must be at least 1");
        }
        LocalDate yesterday = invocation.yesterday();
        return new DateRange(yesterday.minusDays(days - 1L), yesterday);
    }
}
