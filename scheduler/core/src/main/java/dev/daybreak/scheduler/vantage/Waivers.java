package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Remedy;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/**
 * Builds the {@code mark-success} commands that give up on some missing instances of one task. They are as few as
 * possible, but never take in the hours of a day that are not missing.
 */
final class Waivers {
    private static final String PURPOSE = "Declare that there is no data";

    private Waivers() {}

    /**
     * Days that are owed whole share one range. A day of which only some hours are owed gets a command of its own,
     * since the others may be still to come.
     *
     * @param owed oldest first
     * @param timesOn how many instances the task has on a day
     * @param from where the first range begins, which is no later than the oldest instance
     */
    static List<Remedy> of(List<InstanceKey> owed, ToIntFunction<LocalDate> timesOn, LocalDate from) {
        String name = owed.get(0).task();
        Map<LocalDate, List<LocalTime>> byDay = owed.stream()
                .collect(groupingBy(InstanceKey::bizdate, TreeMap::new, mapping(InstanceKey::slot, toList())));
        List<Remedy.Mark> marks = new ArrayList<>();
        byDay.forEach((day, times) -> {
            if (times.size() < timesOn.applyAsInt(day)) {
                marks.add(new Remedy.Mark(PURPOSE, name, day, day, times));
            } else if (marks.isEmpty()) {
                marks.add(new Remedy.Mark(PURPOSE, name, from, day, List.of()));
            } else {
                boolean continues = marks.get(marks.size() - 1).at().isEmpty();
                LocalDate start = continues ? marks.remove(marks.size() - 1).from() : day;
                marks.add(new Remedy.Mark(PURPOSE, name, start, day, List.of()));
            }
        });
        return List.copyOf(marks);
    }
}
