package dev.daybreak.app.cli.importing.convert;

import dev.daybreak.project.calendar.Schedule;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Finds the ancestors that are skipped on days when a task runs, such as the weekly parent of a daily task. On such an
 * "off day" DataWorks gives the node a dry run, which still waits for its own parents, whereas Daybreak skips the
 * instance at once. To keep the order, the task has to wait for those parents itself.
 */
final class OffDays {
    /** Long enough for a day of the month to fall on every day of the week, and to hold a leap day. */
    private static final List<LocalDate> DAYS =
            LocalDate.of(2000, 1, 1).datesUntil(LocalDate.of(2004, 1, 1)).toList();

    private final Map<Schedule, BitSet> dueDays = new HashMap<>();

    boolean areIn(Schedule schedule) {
        return due(schedule).cardinality() < DAYS.size();
    }

    /** The ancestors that, on some day when the task runs, are joined to it by skipped instances alone. */
    List<TaskDraft> skippedAbove(TaskDraft task, Function<TaskDraft, List<TaskDraft>> parentsOf) {
        Map<TaskDraft, BitSet> skipped = new LinkedHashMap<>();
        Deque<Map.Entry<TaskDraft, BitSet>> pending = new ArrayDeque<>(List.of(Map.entry(task, due(task.schedule()))));
        while (!pending.isEmpty()) {
            Map.Entry<TaskDraft, BitSet> child = pending.remove();
            for (TaskDraft parent : parentsOf.apply(child.getKey())) {
                var days = (BitSet) child.getValue().clone();
                days.andNot(due(parent.schedule()));
                days.andNot(skipped.getOrDefault(parent, new BitSet()));
                if (!days.isEmpty()) {
                    skipped.computeIfAbsent(parent, absent -> new BitSet()).or(days);
                    pending.add(Map.entry(parent, days));
                }
            }
        }
        return List.copyOf(skipped.keySet());
    }

    private BitSet due(Schedule schedule) {
        return dueDays.computeIfAbsent(schedule, absent -> {
            var due = new BitSet();
            for (int day = 0; day < DAYS.size(); day++) {
                due.set(day, !schedule.timesOn(DAYS.get(day)).isEmpty());
            }
            return due;
        });
    }
}
