package dev.daybreak.project.calendar;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import java.text.ParseException;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of {@code --@schedule}. */
public final class ScheduleParser {
    private static final List<String> KINDS =
            List.of("daily", "hourly", "workdays", "weekly", "monthly", "cron", "manual");
    private static final Pattern ENDS_IN_TIME = Pattern.compile("(.*?) ?(?:at )?(\\d*:\\S*)");
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)(?::00)?");
    private static final Pattern MINUTE = Pattern.compile("(?:at )?(?:0{0,2}:)?([0-5]?\\d)");

    private ScheduleParser() {}

    /** Throws a {@link DaybreakException} without a position. */
    public static Schedule parse(String text, Holidays holidays) {
        String[] words = text.strip().replace('：', ':').replaceAll("\\s+", " ").split(" ", 2);
        String kind = words[0].toLowerCase(Locale.ROOT);
        String rest = words.length > 1 ? words[1] : "";
        Matcher timed = ENDS_IN_TIME.matcher(rest.toLowerCase(Locale.ROOT));
        String days = timed.matches() ? timed.group(1) : rest.toLowerCase(Locale.ROOT);
        String time = timed.matches() ? timed.group(2) : "00:00";
        return switch (kind) {
            case "daily" -> new Schedule.Daily(time(days.isEmpty() ? time : rest));
            case "hourly" -> new Schedule.Hourly(minute(rest));
            case "workdays" -> new Schedule.Workdays(holidays, time(days.isEmpty() ? time : rest));
            case "weekly" -> new Schedule.Weekly(weekdays(days), time(time));
            case "monthly" -> new Schedule.Monthly(monthDays(days), time(time));
            case "cron" -> cron(rest.replaceFirst("^(['\"])(.*)\\1$", "$2"));
            case "manual" -> manual(rest);
            default ->
                throw invalid("a schedule starts with one of " + String.join(", ", KINDS) + ", not " + words[0]
                        + Suggestions.didYouMean(kind, KINDS));
        };
    }

    private static Schedule manual(String rest) {
        if (!rest.isEmpty()) {
            throw invalid("nothing may follow manual, but found " + rest);
        }
        return new Schedule.Manual();
    }

    private static LocalTime time(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw invalid("expected a time from 00:00 to 23:59, but found " + text);
        }
        return LocalTime.of(Integer.parseInt(time.group(1)), Integer.parseInt(time.group(2)));
    }

    private static int minute(String text) {
        Matcher minute = MINUTE.matcher(text.isEmpty() ? "0" : text);
        if (!minute.matches()) {
            throw invalid("expected a minute from :00 to :59 after hourly, but found " + text);
        }
        return Integer.parseInt(minute.group(1));
    }

    private static Set<DayOfWeek> weekdays(String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String item : items(text)) {
            String[] ends = item.split("-", 2);
            DayOfWeek last = weekday(ends[ends.length - 1]);
            for (DayOfWeek day = weekday(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek weekday(String word) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> word.length() >= 3
                        && day.name().toLowerCase(Locale.ROOT).startsWith(word))
                .findFirst()
                .orElseThrow(() -> invalid(
                        "expected days such as mon, mon,thu or mon-fri after weekly, but found " + orNothing(word)));
    }

    private static Set<Integer> monthDays(String text) {
        Set<Integer> days = new HashSet<>();
        for (String item : items(text)) {
            if (!item.matches("last|0?[1-9]|[12]\\d|3[01]")) {
                throw invalid("expected days from 1 to 31, or last, after monthly, but found " + orNothing(item));
            }
            days.add(item.equals("last") ? 31 : Integer.parseInt(item));
        }
        return days;
    }

    private static Schedule cron(String text) {
        String[] fields = text.split(" ", -1);
        if (fields.length < 6 || fields.length > 7) {
            throw invalid("a Quartz cron expression has six fields and starts with the second, as in 0 30 2 * * ?");
        }
        // Quartz uses these two numbers for * and ?, and lets them through its range checks.
        if (text.matches(".*\\b9[89]\\b.*")) {
            throw invalid("bad cron expression: no field goes as high as 98");
        }
        Optional<String> objection = CronWeekdays.objection(fields[5]);
        if (objection.isPresent()) {
            throw invalid(objection.get());
        }
        try {
            CronSchedule schedule = new CronSchedule(text);
            if (schedule.neverFires()) {
                throw invalid("the cron expression " + text + " names no day that exists");
            }
            return schedule;
        } catch (ParseException e) {
            boolean bothDays = !fields[3].equals("?") && !fields[5].equals("?");
            throw invalid("bad cron expression: "
                    + (bothDays ? "put ? for the day of the month or of the week" : e.getMessage()));
        }
    }

    private static List<String> items(String text) {
        return List.of(text.split(" ?[,， ] ?", -1));
    }

    private static String orNothing(String text) {
        return text.isEmpty() ? "nothing" : text;
    }

    private static DaybreakException invalid(String message) {
        return new DaybreakException(ErrorCode.INVALID_ANNOTATION, message);
    }
}
