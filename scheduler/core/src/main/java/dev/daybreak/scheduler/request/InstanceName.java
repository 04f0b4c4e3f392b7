package dev.daybreak.scheduler.request;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.task.Task;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a command or a link names one instance, and no other. The key alone cannot tell: an hourly task's 00:00 has the
 * same slot as a daily task's whole day, and without {@code --at} some commands act on all of a day's times.
 *
 * @param oneOfSeveral whether the instance's day has others
 */
public record InstanceName(InstanceKey key, boolean oneOfSeveral) {
    /** A caller that may lack the task asks {@code InstanceQueries.nameOf}. */
    public static InstanceName of(InstanceKey key, Task task) {
        return new InstanceName(key, task.occurrences(key.bizdate()).size() > 1);
    }

    /** The value of {@code --at}; empty where the date says it all. */
    public Optional<LocalTime> at() {
        return Optional.of(key.slot()).filter(slot -> oneOfSeveral || !slot.equals(InstanceKey.WHOLE_DAY));
    }

    /** The arguments of a command such as {@code approve}, followed by those that name this instance. */
    public List<String> after(String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(List.of(key.task(), "--bizdate", Bizdates.format(key.bizdate())));
        at().ifPresent(time -> words.addAll(List.of("--at", time.toString())));
        return words;
    }
}
