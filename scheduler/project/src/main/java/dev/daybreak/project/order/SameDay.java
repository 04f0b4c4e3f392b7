package dev.daybreak.project.order;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.Dating;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows what depends on what among the instances of one bizdate. An instance depends on the parents' instances that it
 * waits for. One that runs several times a day also depends on those earlier times, of its parents and of its own task,
 * whose partitions it reads, as a window of three hours does. Not thread-safe.
 */
public final class SameDay {
    private final Project project;
    private final Map<String, String> overrides;
    private final Map<String, List<InstanceKey>> byTask;
    private final Map<InstanceKey, Footprint> footprints = new HashMap<>();

    /** @param instances all that may be reached, each task's in the order of their times */
    public SameDay(Project project, List<InstanceKey> instances, Map<String, String> overrides) {
        this.project = project;
        this.overrides = overrides;
        this.byTask = instances.stream().collect(groupingBy(InstanceKey::task));
    }

    public Set<InstanceKey> withAncestors(Collection<InstanceKey> start) {
        Set<InstanceKey> reached = new HashSet<>(start);
        Deque<InstanceKey> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            inputs(open.pop(), earlier -> !reached.contains(earlier)).toList().stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }

    public Set<InstanceKey> withDescendants(Collection<InstanceKey> start) {
        Set<InstanceKey> reached = new HashSet<>(start);
        for (String task : project.graph().order()) {
            for (InstanceKey key : byTask.getOrDefault(task, List.of())) {
                if (!reached.contains(key)
                        && inputs(key, reached::contains).findAny().isPresent()) {
                    reached.add(key);
                }
            }
        }
        return reached;
    }

    /** Those that an instance depends on directly, and that are of interest. Scripts are read only for those. */
    private Stream<InstanceKey> inputs(InstanceKey key, Predicate<InstanceKey> ofInterest) {
        List<InstanceKey> awaited = new ArrayList<>(Planner.parents(project, key));
        Task task = project.task(key.task());
        if (task.schedule().onceADayAt().isPresent()) {
            return awaited.stream().filter(ofInterest);
        }
        Optional<InstanceKey> before = task.schedule()
                .previous(key)
                .filter(previous -> previous.bizdate().equals(key.bizdate()));
        Stream<InstanceKey> read = Stream.concat(awaited.stream(), before.stream())
                .filter(last -> byTask.containsKey(last.task()))
                .flatMap(last -> readUpTo(key, last, ofInterest).stream());
        Stream<InstanceKey> needed =
                Stream.concat(awaited.stream(), before.filter(unused -> task.dependsOnPast()).stream());
        return Stream.concat(needed.filter(ofInterest), read);
    }

    /** The times of one task, up to {@code last}, whose writes a reader finds. */
    private List<InstanceKey> readUpTo(InstanceKey reader, InstanceKey last, Predicate<InstanceKey> ofInterest) {
        List<InstanceKey> times = byTask.getOrDefault(last.task(), List.of());
        return IntStream.range(0, Collections.binarySearch(times, last) + 1)
                .filter(place -> ofInterest.test(times.get(place)))
                .filter(place -> reads(
                        reader,
                        times.get(place),
                        times.get(place).equals(last) ? Optional.empty() : Optional.of(times.get(place + 1))))
                .mapToObj(times::get)
                .toList();
    }

    /** @param next the writer's next time, if that comes before the reader too, and so may have replaced the rows */
    private boolean reads(InstanceKey reader, InstanceKey writer, Optional<InstanceKey> next) {
        return footprint(writer).writes().entrySet().stream().anyMatch(write -> {
            TableName table = write.getKey();
            return write.getValue().overlaps(footprint(reader).reads().getOrDefault(table, PartitionFilter.NONE))
                    && next.filter(later -> write.getValue()
                                            .equals(footprint(later).writes().get(table))
                                    && replaces(later, table))
                            .isEmpty();
        });
    }

    private boolean replaces(InstanceKey writer, TableName table) {
        Task task = project.task(writer.task());
        return !new Dating(project)
                .accumulates(task, project.bind(task, writer, overrides).template(table));
    }

    private Footprint footprint(InstanceKey key) {
        return footprints.computeIfAbsent(
                key,
                unused -> project.bind(project.task(key.task()), key, overrides).footprint());
    }
}
