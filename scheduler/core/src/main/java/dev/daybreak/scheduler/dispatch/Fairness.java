package dev.daybreak.scheduler.dispatch;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Decides which {@link Lane} gets the next free slot. The schedule goes before background lanes, such as backfills, and
 * a server with several slots keeps one that they cannot take. Every fourth slot is offered to the background lanes
 * first, so that they never starve.
 */
final class Fairness {
    private static final int BACKGROUND_TURN = 4;

    private int sinceBackground;

    /**
     * @param running the lane of each attempt that is running
     * @param slots the limit on all lanes together, which only a server has
     */
    List<Lane> offer(List<Lane> lanes, List<Lane> running, OptionalInt slots) {
        int all = slots.orElse(Integer.MAX_VALUE);
        if (running.size() >= all) {
            return List.of();
        }
        boolean backgroundHasRoom = running.stream().filter(Lane::background).count() < Math.max(1, all - 1);
        boolean backgroundFirst = sinceBackground >= BACKGROUND_TURN - 1;
        Map<String, Long> counts = running.stream().collect(groupingBy(Lane::name, counting()));
        Function<Lane, Long> count = lane -> counts.getOrDefault(lane.name(), 0L);
        return lanes.stream()
                .filter(lane -> count.apply(lane) < lane.limit() && (backgroundHasRoom || !lane.background()))
                .sorted(Comparator.<Lane, Boolean>comparing(lane -> lane.background() != backgroundFirst)
                        .thenComparing(count))
                .toList();
    }

    void taken(Lane lane) {
        sinceBackground = lane.background() ? 0 : Math.min(sinceBackground + 1, BACKGROUND_TURN);
    }
}
