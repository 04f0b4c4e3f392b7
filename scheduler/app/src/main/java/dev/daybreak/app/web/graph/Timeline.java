package dev.daybreak.app.web.graph;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Range;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * When a day's instances ran. One that is running reaches to the present.
 *
 * @param lanes one for each task, in the order of their first starts
 * @param criticalPath earliest first
 */
public record Timeline(Instant start, Instant end, TimeScale scale, List<Lane> lanes, List<Bar> criticalPath) {
    private static final int TICKS = 4;

    public record Bar(InstanceBrief run, Instant start, Instant end) {
        public Duration length() {
            return Duration.between(start, end);
        }
    }

    public record Lane(String task, List<Bar> bars, boolean critical) {
        public Status status() {
            return bars.stream()
                    .map(bar -> bar.run().status())
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
        }

        public Duration busy() {
            return bars.stream().map(Bar::length).reduce(Duration.ZERO, Duration::plus);
        }
    }

    /**
     * Empty until something has started.
     *
     * @param isGoal the tasks at which the critical path may end, if any of them has run
     */
    static Optional<Timeline> of(
            List<InstanceBrief> runs, Function<String, Set<String>> parents, Predicate<String> isGoal, Instant now) {
        List<Bar> bars = runs.stream()
                .flatMap(run -> bar(run, now).stream())
                .sorted(comparing(Bar::start))
                .toList();
        if (bars.isEmpty()) {
            return Optional.empty();
        }
        Map<String, List<Bar>> byTask =
                bars.stream().collect(groupingBy(bar -> bar.run().key().task(), LinkedHashMap::new, toList()));
        Bar last = Collections.max(bars, comparing(Bar::end));
        Bar goal = bars.stream()
                .filter(bar -> isGoal.test(bar.run().key().task()))
                .max(comparing(Bar::end))
                .orElse(last);
        List<Bar> path = criticalPath(goal, byTask, parents);
        List<Lane> lanes = byTask.entrySet().stream()
                .map(task -> new Lane(task.getKey(), task.getValue(), !Collections.disjoint(task.getValue(), path)))
                .toList();
        var scale = new TimeScale(
                bars.stream().map(bar -> Range.closed(bar.start(), bar.end())).toList());
        return Optional.of(new Timeline(bars.get(0).start(), last.end(), scale, lanes, path));
    }

    public List<Instant> ticks() {
        return IntStream.rangeClosed(0, TICKS)
                .mapToObj(i -> scale.at((double) i / TICKS))
                .toList();
    }

    /** Back from the last to finish, each time to the parent that released it. It ends where the clock did that. */
    private static List<Bar> criticalPath(
            Bar last, Map<String, List<Bar>> byTask, Function<String, Set<String>> parents) {
        Deque<Bar> path = new ArrayDeque<>();
        for (Optional<Bar> step = Optional.of(last); step.isPresent(); ) {
            Bar child = step.get();
            path.addFirst(child);
            step = parents.apply(child.run().key().task()).stream()
                    .flatMap(parent -> byTask.getOrDefault(parent, List.of()).stream())
                    .filter(parent -> !parent.end().isAfter(child.start()))
                    .filter(parent -> parent.end().isAfter(child.run().scheduledAt())
                            || child.start().isBefore(child.run().scheduledAt()))
                    .max(comparing(Bar::end));
        }
        return List.copyOf(path);
    }

    private static Optional<Bar> bar(InstanceBrief run, Instant now) {
        return run.startedAt()
                .flatMap(start -> run.status() == Status.RUNNING
                        ? Optional.of(new Bar(run, start, start.isAfter(now) ? start : now))
                        : run.duration().map(time -> new Bar(run, start, start.plus(time))));
    }
}
