package dev.daybreak.dqc.calendar;

import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.TemporalAdjusters;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The exceptions to a week that is worked from Monday to Friday.
 *
 * @param file what messages call the list
 */
public record Holidays(String file, NavigableMap<LocalDate, Kind> listed) {

    /** The calendar of a project without a list. It has no end. */
    public static final Holidays NONE = new Holidays("", new TreeMap<>());

    /** What a listed date is. */
    public enum Kind {
        HOLIDAY,
        WORKDAY
    }

    public Holidays {
        listed = Collections.unmodifiableNavigableMap(new TreeMap<>(listed));
    }

    public boolean isWorkday(LocalDate date) {
        return isWeekend(date) ? isWorkedWeekend(date) : !isHoliday(date);
    }

    /** Whether the date is listed as a holiday. An ordinary weekend is not. */
    public boolean isHoliday(LocalDate date) {
        return listed.get(date) == Kind.HOLIDAY;
    }

    public boolean isWorkedWeekend(LocalDate date) {
        return isWeekend(date) && listed.get(date) == Kind.WORKDAY;
    }

    public static boolean isWeekend(LocalDate date) {
        return date.getDayOfWeek() == DayOfWeek.SATURDAY || date.getDayOfWeek() == DayOfWeek.SUNDAY;
    }

    /** The latest workday before the date. */
    public LocalDate previousWorkday(LocalDate date) {
        LocalDate day = date.minusDays(1);
        while (!isWorkday(day)) {
            day = day.minusDays(1);
        }
        return day;
    }

    /**
     * The last date that the list speaks for. Holidays are announced a year at a time, so that is the end of its last
     * year. A list that stops in January has only followed a New Year's break across, and ends where it stops.
     */
    public Optional<LocalDate> end() {
        return Optional.ofNullable(listed.isEmpty() ? null : listed.lastKey())
                .map(last -> last.getMonth() == Month.JANUARY ? last : last.with(TemporalAdjusters.lastDayOfYear()));
    }

    /** A sentence without a full stop, if the date lies past what the list covers. */
    public Optional<String> beyondTheEnd(LocalDate date) {
        return end().filter(date::isAfter)
                .map(end -> "%s ends on %s, so it is not known whether %s is a holiday"
                        .formatted(file, BASIC_ISO_DATE.format(end), BASIC_ISO_DATE.format(date)));
    }

    /** As {@link #beyondTheEnd}, but also for a date before the list's first year, which a backfill may reach. */
    public Optional<String> notCovering(LocalDate date) {
        return !listed.isEmpty() && date.getYear() < listed.firstKey().getYear()
                ? Optional.of("%s starts in %d, so it is not known whether %s is a holiday"
                        .formatted(file, listed.firstKey().getYear(), BASIC_ISO_DATE.format(date)))
                : beyondTheEnd(date);
    }
}
