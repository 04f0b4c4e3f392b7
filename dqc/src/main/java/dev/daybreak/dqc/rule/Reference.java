package dev.daybreak.dqc.rule;

import dev.daybreak.dqc.calendar.Holidays;
import java.time.LocalDate;

/**
 * The earlier value that a change is measured from.
 *
 * @param days how far back, for the two kinds that take a number
 */
public record Reference(Kind kind, int days) {

    /** Enough for the same day of last year. */
    public static final int MOST_DAYS = 400;

    /** {@code 7d}, {@code avg7d}, {@code month_start}, {@code previous} and {@code previous_workday}. */
    public enum Kind {
        DAYS_AGO,
        AVERAGE,
        MONTH_START,
        PREVIOUS,
        PREVIOUS_WORKDAY
    }

    /** The first bizdate that the reference reads when every date has been published. */
    public LocalDate firstDate(LocalDate bizdate, Holidays holidays) {
        return switch (kind) {
            case DAYS_AGO, AVERAGE -> bizdate.minusDays(days);
            // On the first of a month, which cannot be its own reference, this is the first of the month before.
            case MONTH_START -> bizdate.minusDays(1).withDayOfMonth(1);
            case PREVIOUS -> bizdate.minusDays(1);
            case PREVIOUS_WORKDAY -> holidays.previousWorkday(bizdate);
        };
    }

    /** The reference as it is written in a rule. */
    public String label() {
        return switch (kind) {
            case DAYS_AGO -> days + "d";
            case AVERAGE -> "avg" + days + "d";
            case MONTH_START -> "month_start";
            case PREVIOUS -> "previous";
            case PREVIOUS_WORKDAY -> "previous_workday";
        };
    }
}
