package dev.daybreak.app.web.page;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.sql.format.EnumNames;
import java.util.EnumSet;
import java.util.Map;

/**
 * How pages show a status: a coloured symbol and a label. Each tone has a symbol of its own, so a status can be read
 * without seeing colour.
 *
 * @param tone both a class of the style sheet and a symbol of {@code icons.jte}
 */
public record Mark(String tone, String label) {
    public static final Mark NONE = new Mark("none", "No instance");
    public static final Mark PAUSED = new Mark("paused", "Paused");

    private static final Map<Status, Mark> OF_STATUS = Maps.toMap(
            EnumSet.allOf(Status.class),
            status -> new Mark(EnumNames.lower(status).replace('_', '-'), Text.label(status)));

    public static Mark of(Status status) {
        return requireNonNull(OF_STATUS.get(status));
    }

    public static Mark of(Tally tally) {
        return tally.mostUrgent().map(Mark::of).orElse(NONE);
    }

    public static Mark of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> of(Status.SUCCEEDED).called("Pass");
            case NO_HISTORY -> of(Status.SKIPPED).called("No history");
            case WARN -> of(Status.WARNED).called("Warn");
            case ERROR -> of(Status.FAILED).called("Error");
            case BLOCK -> of(Status.BLOCKED).called("Block");
        };
    }

    public Mark called(String word) {
        return new Mark(tone, word);
    }
}
