package dev.daybreak.scheduler.triage;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import dev.daybreak.scheduler.overview.Waiter;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The graph of waiting instances, which tells how many wait behind a cause, however far downstream. A bad day has
 * hundreds of causes with thousands of instances behind each, so for speed a set of waiters is a {@link BitSet} of
 * their positions in the list.
 */
final class Backlog {
    private final Map<Long, Integer> places = new HashMap<>();
    private final Map<LocalDate, BitSet> byDate = new HashMap<>();
    private final ListMultimap<Long, Integer> waitingFor = ArrayListMultimap.create();
    private final int[][] next;

    Backlog(List<Waiter> waiters) {
        for (Waiter waiter : waiters) {
            int place = places.size();
            places.put(waiter.id(), place);
            byDate.computeIfAbsent(waiter.bizdate(), unused -> new BitSet()).set(place);
            waiter.awaited().forEach(awaited -> waitingFor.put(awaited, place));
        }
        next = waiters.stream()
                .map(waiter -> Ints.toArray(waitingFor.get(waiter.id())))
                .toArray(int[][]::new);
    }

    /** The waiters behind any of the instances, however far downstream, and apart from those instances themselves. */
    BitSet behind(Collection<Long> instances) {
        var reached = new BitSet();
        instances.forEach(id -> waitingFor.get(id).forEach(reached::set));
        var unvisited = (BitSet) reached.clone();
        for (int place = unvisited.nextSetBit(0); place >= 0; place = unvisited.nextSetBit(0)) {
            unvisited.clear(place);
            for (int waiter : next[place]) {
                if (!reached.get(waiter)) {
                    reached.set(waiter);
                    unvisited.set(waiter);
                }
            }
        }
        reached.andNot(among(instances));
        return reached;
    }

    /** Those of the instances that wait. */
    BitSet among(Collection<Long> instances) {
        var waiting = new BitSet();
        for (long id : instances) {
            Integer place = places.get(id);
            if (place != null) {
                waiting.set(place);
            }
        }
        return waiting;
    }

    Set<LocalDate> bizdatesOf(BitSet waiters) {
        return byDate.entrySet().stream()
                .filter(day -> day.getValue().intersects(waiters))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
