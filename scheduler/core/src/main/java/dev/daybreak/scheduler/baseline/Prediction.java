package dev.daybreak.scheduler.baseline;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.query.Job;
import dev.daybreak.scheduler.query.RunSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Plays the queue forward as the dispatcher would, with each job taking its usual time. Pure.
 *
 * <p>What cannot be known is taken at its best: an overdue job ends now, an awaited file arrives now, and a task with no
 * history takes no time. A prediction therefore slips as such a wait goes on, and raises no alarm on a guess.
 */
final class Prediction {
    private record Event(Instant time, Job job, boolean ends) {}

    private final Queue<Event> events = new PriorityQueue<>(Comparator.comparing(Event::time));
    private final Queue<Job> ready;
    private final Map<InstanceKey, Integer> obstacles = new HashMap<>();
    private final ListMultimap<InstanceKey, Job> waiters = ArrayListMultimap.create();
    private final Map<InstanceKey, RunSpan> spans = new HashMap<>();
    private int freeSlots;

    private Prediction(List<Job> jobs, int slots) {
        Map<InstanceKey, Integer> places = new HashMap<>();
        jobs.forEach(job -> places.put(job.key(), places.size()));
        this.ready = new PriorityQueue<>(Comparator.comparingInt(Job::priority)
                .reversed()
                .thenComparing(job -> places.getOrDefault(job.key(), 0)));
        this.freeSlots = slots;
    }

    /**
     * When each job runs. Those that wait for a person, however indirectly, are absent.
     *
     * @param jobs in the queue's order
     */
    static Map<InstanceKey, RunSpan> of(List<Job> jobs, int slots, Instant now) {
        return new Prediction(jobs, slots).play(withoutStuck(jobs), now);
    }

    private static List<Job> withoutStuck(List<Job> jobs) {
        Set<InstanceKey> queued = keysOf(jobs);
        ListMultimap<InstanceKey, InstanceKey> children = ArrayListMultimap.create();
        Deque<InstanceKey> spreading = new ArrayDeque<>();
        for (Job job : jobs) {
            if (job.runningSince().isEmpty()) {
                job.needs().forEach(parent -> children.put(parent, job.key()));
                if (job.halted() || !queued.containsAll(job.needs())) {
                    spreading.add(job.key());
                }
            }
        }
        Set<InstanceKey> stuck = new HashSet<>(spreading);
        while (!spreading.isEmpty()) {
            children.get(spreading.pop()).stream().filter(stuck::add).forEach(spreading::push);
        }
        return jobs.stream().filter(job -> !stuck.contains(job.key())).toList();
    }

    private Map<InstanceKey, RunSpan> play(List<Job> jobs, Instant now) {
        Set<InstanceKey> runnable = keysOf(jobs);
        for (Job job : jobs) {
            job.runningSince().ifPresentOrElse(since -> start(job, since, now), () -> enqueue(job, runnable, now));
        }
        while (!events.isEmpty()) {
            Instant time = events.element().time();
            // All that happens at one moment is seen before a slot is given away, or priority would not decide.
            while (!events.isEmpty() && events.element().time().equals(time)) {
                handle(events.remove());
            }
            while (freeSlots > 0 && !ready.isEmpty()) {
                start(ready.remove(), time, time);
            }
        }
        return spans;
    }

    private void enqueue(Job job, Set<InstanceKey> runnable, Instant now) {
        Set<InstanceKey> awaited = Sets.intersection(Sets.union(job.needs(), job.after()), runnable);
        awaited.forEach(key -> waiters.put(key, job));
        obstacles.put(job.key(), awaited.size() + 1);
        events.add(new Event(Comparators.max(now, job.notBefore()), job, false));
    }

    private void handle(Event event) {
        if (event.ends()) {
            freeSlots++;
            waiters.get(event.job().key()).forEach(this::removeObstacle);
        } else {
            removeObstacle(event.job());
        }
    }

    /** A job's obstacles are its own time and the jobs before it. */
    private void removeObstacle(Job job) {
        if (obstacles.merge(job.key(), -1, Integer::sum) == 0) {
            ready.add(job);
        }
    }

    private void start(Job job, Instant start, Instant now) {
        Instant finish = Comparators.max(now, start.plus(job.usual().orElse(Duration.ZERO)));
        freeSlots--;
        spans.put(job.key(), new RunSpan(start, finish));
        events.add(new Event(finish, job, true));
    }

    private static Set<InstanceKey> keysOf(List<Job> jobs) {
        return jobs.stream().map(Job::key).collect(Collectors.toSet());
    }
}
