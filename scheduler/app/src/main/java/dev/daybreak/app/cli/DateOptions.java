package dev.daybreak.app.cli;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code [--bizdate D | --from D --to D]}, as a mixin. */
public final class DateOptions {
    @Option(names = "--bizdate", paramLabel = "DATE", description = "One business date.")
    private @Nullable LocalDate bizdate;

    @Option(names = "--from", paramLabel = "DATE", description = "The first business date.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last business date, included.")
    private @Nullable LocalDate to;

    /** Empty if the user named no date. */
    public Optional<DateRange> range() {
        if (from == null && to == null) {
            return Optional.ofNullable(bizdate).map(DateRange::of);
        }
        if (from == null || to == null || bizdate != null) {
            throw misused();
        }
        return Optional.of(new DateRange(from, to));
    }

    /** For a command that cannot do without a date. */
    public DateRange requiredRange() {
        return range().orElseThrow(DateOptions::misused);
    }

    private static DaybreakException misused() {
        return new DaybreakException(ErrorCode.USAGE, "give either --bizdate, or both --from and --to");
    }
}
