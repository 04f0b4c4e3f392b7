package dev.daybreak.project.calendar;

import static java.util.stream.Collectors.toCollection;

import java.text.ParseException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges the weekday field of a cron expression. Quartz counts Sunday as 1, while DataWorks and a crontab count Monday
 * as 1. Quartz also ignores parts of some fields, such as a step after a name. So the field is read in both ways.
 */
final class CronWeekdays {
    private static final List<String> NAMES = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final int WEEK = 7;
    private static final String EVERY_DAY = "SUN-SAT";
    private static final String DAY = "(0?[0-7]|(?:" + String.join("|", NAMES) + ")(?:[A-Z]*DAY)?)";
    private static final Pattern ONCE_A_MONTH = Pattern.compile(DAY + "(L|#[1-5])");
    private static final Pattern RANGE = Pattern.compile("(?:\\*?|" + DAY + "(?:-" + DAY + ")?)(?:/([1-7]))?");
    private static final Pattern NUMBERED = Pattern.compile("(?<![#\\d])\\d|^L$");

    /** Any year has each weekday both four and five times in some month. */
    private static final LocalDate SAMPLE_YEAR = LocalDate.of(2001, 1, 1);

    private CronWeekdays() {}

    /** Why the field is refused, and what to write instead. Empty if it can mean only one thing. */
    static Optional<String> objection(String typed) {
        String field = typed.toUpperCase(Locale.ROOT);
        if (field.equals("?") || field.equals("*")) {
            return Optional.empty();
        }
        boolean numbered = NUMBERED.matcher(field).find();
        Optional<String> quartz = asQuartzReads(field);
        Optional<String> crontab = asCrontabReads(field);
        String ambiguous = "the weekday " + typed + " is ambiguous in cron; write ";
        if (quartz.isPresent() && crontab.isPresent() && !quartz.equals(crontab)) {
            return Optional.of(ambiguous + keeping(quartz.get()) + ", or " + meaning(crontab.get()));
        }
        if (!numbered || (quartz.equals(crontab) && quartz.equals(Optional.of(EVERY_DAY)))) {
            return Optional.empty();
        }
        return Optional.of(ambiguous
                + quartz.map(CronWeekdays::keeping)
                        .or(() -> crontab.map(CronWeekdays::meaning))
                        .orElse("names, as in MON-FRI, MON#2 or FRIL"));
    }

    private static String keeping(String names) {
        return names + " to keep the days that Daybreak 0.1.0 ran";
    }

    private static String meaning(String names) {
        boolean beyondQuartz = names.contains(",") && (names.contains("#") || names.contains("L"));
        return (beyondQuartz ? "one task for each of " + names.replace(",", " and ") : names)
                + " for the days that it means on DataWorks and in a crontab";
    }

    /** Describes the days on which Quartz really fires, so that none of its quirks is copied here. */
    private static Optional<String> asQuartzReads(String field) {
        List<LocalDate> dates;
        try {
            var schedule = new CronSchedule("0 0 0 ? * " + field);
            dates = SAMPLE_YEAR
                    .datesUntil(SAMPLE_YEAR.plusYears(1))
                    .filter(date -> !schedule.timesOn(date).isEmpty())
                    .toList();
        } catch (ParseException e) {
            return Optional.empty();
        }
        if (dates.isEmpty()) {
            return Optional.empty();
        }
        String days = spell(dates.stream()
                .map(date -> date.getDayOfWeek().getValue() % WEEK)
                .collect(toCollection(TreeSet::new)));
        List<Integer> weeks = dates.stream()
                .map(date -> (date.getDayOfMonth() - 1) / WEEK + 1)
                .distinct()
                .toList();
        if (weeks.size() == 1) {
            return Optional.of(days + "#" + weeks.get(0));
        }
        return Optional.of(weeks.contains(1) ? days : days + "L");
    }

    private static Optional<String> asCrontabReads(String field) {
        SortedSet<Integer> days = new TreeSet<>();
        List<String> parts = new ArrayList<>();
        // Alone, L is the last day of the week, and a week that starts on Monday ends on Sunday.
        for (String item : (field.equals("L") ? "SUN" : field).split(",", -1)) {
            Matcher monthly = ONCE_A_MONTH.matcher(item);
            Matcher range = RANGE.matcher(item);
            if (monthly.matches()) {
                parts.add(NAMES.get(number(monthly.group(1)) % WEEK) + monthly.group(2));
            } else if (!item.isEmpty() && range.matches()) {
                days.addAll(range(range.group(1), range.group(2), range.group(3)));
            } else {
                return Optional.empty();
            }
        }
        if (!days.isEmpty()) {
            parts.add(spell(days));
        }
        return Optional.of(String.join(",", parts));
    }

    private static List<Integer> range(@Nullable String from, @Nullable String to, @Nullable String step) {
        int first = from == null ? 0 : number(from);
        int last = to != null ? number(to) : from == null || step != null ? WEEK : first;
        int stride = step == null ? 1 : Integer.parseInt(step);
        List<Integer> days = new ArrayList<>();
        for (int day = first; day <= (last < first ? last + WEEK : last); day += stride) {
            days.add(day % WEEK);
        }
        return days;
    }

    private static int number(String day) {
        return Character.isDigit(day.charAt(0)) ? Integer.parseInt(day) : NAMES.indexOf(day.substring(0, 3));
    }

    /** Sunday is 0. Three or more days in a row become a range. */
    private static String spell(SortedSet<Integer> days) {
        if (days.size() > 2 && days.last() - days.first() + 1 == days.size()) {
            return NAMES.get(days.first()) + "-" + NAMES.get(days.last());
        }
        return String.join(",", days.stream().map(NAMES::get).toList());
    }
}
