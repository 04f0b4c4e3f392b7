package dev.daybreak.project.order;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Says which of two instances the daily runs would run later. Not thread-safe. */
public final class Precedence {
    private final Project project;
    private final Map<Set<InstanceKey>, InstanceKey> laterOfPair = new HashMap<>();

    public Precedence(Project project) {
        this.project = project;
    }

    /** A manual task, or one that is gone, has no place within a day: it is neither before nor after the others. */
    public boolean isAfter(InstanceKey one, InstanceKey other) {
        if (!one.bizdate().equals(other.bizdate()) || one.task().equals(other.task())) {
            return one.compareTo(other) > 0;
        }
        if (!isScheduled(one.task()) || !isScheduled(other.task()) || waitsForAll(other, one.task())) {
            return false;
        }
        return waitsForAll(one, other.task())
                || laterOfPair.computeIfAbsent(Set.of(one, other), this::last).equals(one);
    }

    /** Whether an instance comes after every instance that a task has on its date. */
    public boolean waitsForAll(InstanceKey key, String task) {
        return project.graph().parents(key.task()).contains(task)
                && project.task(key.task()).schedule().onceADayAt().isPresent();
    }

    public boolean isScheduled(String task) {
        return project.find(task).filter(found -> !found.schedule().isManual()).isPresent();
    }

    private InstanceKey last(Set<InstanceKey> pair) {
        var order = new DayOrder(project, pair.stream().map(InstanceKey::task).collect(toSet()), false);
        return order.on(pair.iterator().next().bizdate(), pair)
                .get(1)
                .occurrence()
                .key();
    }
}
