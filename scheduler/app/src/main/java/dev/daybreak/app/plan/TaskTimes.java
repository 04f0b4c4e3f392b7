package dev.daybreak.app.plan;

import com.google.common.collect.Maps;
import dev.daybreak.app.cli.DateRange;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.calendar.Occurrence;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Finds the instances that {@code mark-success} is to mark for a task and a range of dates: those that exist, and those
 * that the task's schedule calls for but that were never created. A removed task has only the former.
 *
 * @param yesterday the last date for which a missing instance is accepted, since marking a later one by mistake would
 *     keep it from running
 */
public record TaskTimes(InstanceQueries instances, ZoneId zone, LocalDate yesterday) {
    private static final int MOST_INSTANCES = 100_000;
    private static final int MOST_TIMES_SHOWN = 24;

    /**
     * Returns the instances with their scheduled times. It throws a {@link DaybreakException} if there are none.
     *
     * @param script empty if the task was removed
     * @param at the times of day; when empty, all
     */
    public SortedMap<InstanceKey, Instant> of(String task, Optional<Task> script, DateRange range, List<LocalTime> at) {
        SortedMap<InstanceKey, Instant> times = new TreeMap<>();
        instances
                .between(List.of(task), range.from(), range.to())
                .forEach(view -> times.put(view.key(), view.scheduledAt()));
        script.ifPresent(present -> addScheduled(present, range, times));
        if (times.isEmpty()) {

            throw new DaybreakException(ErrorCode.USAGE, "there is no instance of " + task + " for " + range);
        }
        if (at.isEmpty()) {
            return times;
        }
        SortedMap<InstanceKey, Instant> chosen = new TreeMap<>();
        at.forEach(time -> chosen.putAll(only(time, task, times)));
        return chosen;
    }

    private Map<InstanceKey, Instant> only(LocalTime at, String task, Map<InstanceKey, Instant> times) {
        Map<InstanceKey, Instant> chosen = Maps.filterEntries(
                times,
                time -> timeOfDay(time).equals(at) || time.getKey().slot().equals(at));
        if (chosen.isEmpty()) {
            String known = times.entrySet().stream()
                    .map(this::timeOfDay)
                    .distinct()
                    .limit(MOST_TIMES_SHOWN)
                    .map(String::valueOf)
                    .collect(Collectors.joining(", "));
            throw new DaybreakException(ErrorCode.USAGE, task + " does not run at " + at + "; its times are " + known);
        }
        return chosen;
    }

    private void addScheduled(Task task, DateRange range, SortedMap<InstanceKey, Instant> times) {
        for (LocalDate date = range.from(); !date.isAfter(range.to()); date = date.plusDays(1)) {
            for (Occurrence occurrence : task.occurrences(date)) {
                if (occurrence.skipped() || times.containsKey(occurrence.key())) {
                    continue;
                }
                if (date.isAfter(yesterday)) {
                    throw new DaybreakException(
                            ErrorCode.USAGE,
                            "the day of " + occurrence.key()
                                    + " has not come, and marking it would keep it from running; the latest bizdate is "
                                    + Bizdates.format(yesterday));
                }
                times.put(occurrence.key(), occurrence.dueAt(zone));
            }
            if (times.size() > MOST_INSTANCES) {
                throw new DaybreakException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "that is more than " + Wording.count(MOST_INSTANCES, "instance") + "; split the range");
            }
        }
    }

    private LocalTime timeOfDay(Map.Entry<InstanceKey, Instant> time) {
        LocalTime slot = time.getKey().slot();
        return slot.equals(InstanceKey.WHOLE_DAY) ? LocalTime.ofInstant(time.getValue(), zone) : slot;
    }
}
