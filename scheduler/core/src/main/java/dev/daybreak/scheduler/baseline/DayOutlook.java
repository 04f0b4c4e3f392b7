package dev.daybreak.scheduler.baseline;

import com.google.common.collect.Lists;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.query.Job;
import dev.daybreak.scheduler.query.Past;
import dev.daybreak.scheduler.query.RunSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * When each instance of a day starts and finishes: the actual times for those that have delivered their data, and a
 * {@link Prediction} for the others. A baseline's finish and critical path are read from it. It does no I/O.
 */
final class DayOutlook {
    private final Map<InstanceKey, Past> past;
    private final Map<InstanceKey, Job> jobs = new HashMap<>();
    private final Map<InstanceKey, RunSpan> predicted;

    DayOutlook(Map<InstanceKey, Past> past, List<Job> jobs, int slots, Instant now) {
        this.past = past;
        jobs.forEach(job -> this.jobs.put(job.key(), job));
        this.predicted = Prediction.of(jobs, slots, now);
    }

    Optional<RunSpan> delivery(InstanceKey key) {
        return Optional.ofNullable(past.get(key)).flatMap(Past::delivery);
    }

    /** Empty if the instance cannot finish unaided. */
    Optional<RunSpan> span(InstanceKey key) {
        return delivery(key).or(() -> Optional.ofNullable(predicted.get(key)));
    }

    Optional<Duration> usual(InstanceKey key) {
        return pending(key).flatMap(Job::usual);
    }

    /** The instance that finishes last. */
    Optional<InstanceKey> latest(Stream<InstanceKey> keys) {
        // Among equals, one that is still to run is the better explanation.
        return keys.max(Comparator.comparing(this::finish)
                .thenComparing(key -> delivery(key).isEmpty())
                .thenComparing(Comparator.reverseOrder()));
    }

    /**
     * Returns the chain that ends at an instance, in which each link is what the next one waited for longest. The chain
     * begins with an instance that waited only for its scheduled time, or with the one that needs a person.
     *
     * @param parents an instance's parents in the graph
     * @param due its scheduled time
     */
    List<InstanceKey> criticalPath(
            InstanceKey last,
            Function<InstanceKey, Collection<InstanceKey>> parents,
            Function<InstanceKey, Instant> due) {
        Set<InstanceKey> path = new LinkedHashSet<>();
        Optional<InstanceKey> link = Optional.of(last);
        while (link.isPresent() && path.add(link.get())) {
            InstanceKey waiter = link.get();
            link = latest(awaited(waiter, parents.apply(waiter)))
                    .filter(parent -> !finish(parent).isBefore(due.apply(waiter)));
        }
        return Lists.reverse(List.copyOf(path));
    }

    private Stream<InstanceKey> awaited(InstanceKey key, Collection<InstanceKey> parents) {
        Optional<RunSpan> span = span(key);
        Optional<Job> job = pending(key);
        if (span.isEmpty()) {
            return job.filter(stuck -> !stuck.halted()).stream().flatMap(stuck -> stuck.needs().stream());
        }
        Stream<InstanceKey> queued =
                job.stream().flatMap(waiting -> Stream.concat(waiting.needs().stream(), waiting.after().stream()));
        return Stream.concat(parents.stream(), queued)
                .filter(parent -> !finish(parent).isAfter(span.get().start()));
    }

    private Optional<Job> pending(InstanceKey key) {
        return delivery(key).isPresent() ? Optional.empty() : Optional.ofNullable(jobs.get(key));
    }

    private Instant finish(InstanceKey key) {
        return span(key).map(RunSpan::finish).orElse(Instant.MAX);
    }
}
