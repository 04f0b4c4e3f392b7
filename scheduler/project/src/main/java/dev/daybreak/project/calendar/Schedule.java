package dev.daybreak.project.calendar;

import dev.daybreak.dqc.calendar.Holidays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * When a task runs, in local time. A schedule knows nothing of time zones, so a day has the same
 * instances whether or not its clocks change. {@code toString} gives the annotation's spelling.
 */
public sealed interface Schedule permits Schedule.AtTimeOfDay, Schedule.Hourly, Schedule.Manual, CronSchedule {

    /** The ascending times at which the task runs on a calendar day; empty on an off day. */
    List<LocalTime> timesOn(LocalDate day);

    /** The time of day if there is one instance for each bizdate; empty if instances are keyed by time. */
    Optional<LocalTime> onceADayAt();

    /** A Quartz expression that fires whenever an instance is due; empty for a manual task. */
    Optional<String> cron();

    default boolean isManual() {
        return this instanceof Manual;
    }

    /** The instances of a bizdate, in order. Never empty: an off day has one that is skipped. */
    default List<Occurrence> occurrences(String task, LocalDate bizdate) {
        List<LocalTime> times = timesOn(bizdate.plusDays(1));
        if (times.isEmpty() || onceADayAt().isPresent()) {
            InstanceKey key = InstanceKey.daily(task, bizdate);
            return List.of(new Occurrence(key, scheduledTime(key), times.isEmpty()));
        }
        return times.stream()
                .map(time -> new InstanceKey(task, bizdate, time))
                .map(key -> new Occurrence(key, scheduledTime(key), false))
                .toList();
    }

    default LocalDateTime scheduledTime(InstanceKey key) {
        return key.bizdate().plusDays(1).atTime(onceADayAt().orElse(key.slot()));
    }

    /** The latest instance before this one that is not skipped. */
    default Optional<InstanceKey> previous(InstanceKey key) {
        boolean onceADay = onceADayAt().isPresent();
        // The rarest recurring day, 29 February, is at most eight years from the one before.
        LocalDate earliest = key.bizdate().minusYears(8).minusDays(1);
        for (LocalDate date = key.bizdate().minusDays(onceADay ? 1 : 0);
                date.isAfter(earliest);
                date = date.minusDays(1)) {
            List<LocalTime> times = timesOn(date.plusDays(1));
            int earlier = date.equals(key.bizdate()) ? countBefore(times, key.slot()) : times.size();
            if (earlier > 0) {
                return Optional.of(
                        new InstanceKey(key.task(), date, onceADay ? InstanceKey.WHOLE_DAY : times.get(earlier - 1)));
            }
        }
        return Optional.empty();
    }

    /** The first instance after this one that is not skipped, if there is one within a year. */
    default Optional<InstanceKey> next(InstanceKey key) {
        return key.bizdate()
                .datesUntil(key.bizdate().plusYears(1).plusDays(1))
                .flatMap(date -> occurrences(key.task(), date).stream())
                .filter(occurrence -> !occurrence.skipped() && occurrence.key().compareTo(key) > 0)
                .map(Occurrence::key)
                .findFirst();
    }

    /** A bizdate's latest instance that is not after a time of day, or else its first. */
    default Occurrence latestBy(String task, LocalDate bizdate, LocalTime time) {
        List<LocalTime> times = timesOn(bizdate.plusDays(1));
        if (times.size() <= 1) {
            return occurrences(task, bizdate).get(0);
        }
        InstanceKey key =
                new InstanceKey(task, bizdate, times.get(Math.max(0, countBefore(times, time.withNano(1)) - 1)));
        return new Occurrence(key, scheduledTime(key), false);
    }

    private static int countBefore(List<LocalTime> times, LocalTime time) {
        int found = Collections.binarySearch(times, time);
        return found >= 0 ? found : -found - 1;
    }

    /** At one time on the days that it runs. */
    sealed interface AtTimeOfDay extends Schedule {
        LocalTime time();

        @Override
        default Optional<LocalTime> onceADayAt() {
            return Optional.of(time());
        }

        /** Off days fire too, because their skipped instances release the children. */
        @Override
        default Optional<String> cron() {
            return Optional.of("0 " + time().getMinute() + " " + time().getHour() + " * * ?");
        }
    }

    /** Every day. */
    record Daily(LocalTime time) implements AtTimeOfDay {
        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            return List.of(time);
        }

        @Override
        public String toString() {
            return "daily " + time;
        }
    }

    /** Twenty-four times a day. */
    record Hourly(int minute) implements Schedule {
        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            return IntStream.range(0, 24)
                    .mapToObj(hour -> LocalTime.of(hour, minute))
                    .toList();
        }

        @Override
        public Optional<LocalTime> onceADayAt() {
            return Optional.empty();
        }

        @Override
        public Optional<String> cron() {
            return Optional.of("0 " + minute + " * * * ?");
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "hourly :%02d", minute);
        }
    }

    /** For each bizdate that is a workday. It goes by the day of the data, so Friday's run is on Saturday. */
    record Workdays(Holidays holidays, LocalTime time) implements AtTimeOfDay {
        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            return holidays.isWorkday(day.minusDays(1)) ? List.of(time) : List.of();
        }

        @Override
        public String toString() {
            return "workdays " + time;
        }
    }

    /** On some days of the week. */
    record Weekly(Set<DayOfWeek> days, LocalTime time) implements AtTimeOfDay {
        public Weekly {
            days = Set.copyOf(days);
        }

        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            return days.contains(day.getDayOfWeek()) ? List.of(time) : List.of();
        }

        @Override
        public String toString() {
            return days.stream()
                    .sorted()
                    .map(day -> day.name().substring(0, 3).toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(",", "weekly ", " " + time));
        }
    }

    /** On some days of the month. A day that a month lacks means its last, so no month goes without. */
    record Monthly(Set<Integer> days, LocalTime time) implements AtTimeOfDay {
        public Monthly {
            days = Set.copyOf(days);
        }

        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            boolean runs = days.stream().anyMatch(d -> Math.min(d, day.lengthOfMonth()) == day.getDayOfMonth());
            return runs ? List.of(time) : List.of();
        }

        @Override
        public String toString() {
            return days.stream().sorted().map(String::valueOf).collect(Collectors.joining(",", "monthly ", " " + time));
        }
    }

    /** Only when asked for by name; it then runs as a daily task at midnight would. */
    record Manual() implements Schedule {
        @Override
        public List<LocalTime> timesOn(LocalDate day) {
            return List.of(LocalTime.MIDNIGHT);
        }

        @Override
        public Optional<LocalTime> onceADayAt() {
            return Optional.of(LocalTime.MIDNIGHT);
        }

        @Override
        public Optional<String> cron() {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return "manual";
        }
    }
}
