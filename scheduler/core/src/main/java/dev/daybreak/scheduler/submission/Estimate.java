package dev.daybreak.scheduler.submission;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How long a plan takes: its longest chain, or its total work spread over the slots, whichever is more. */
final class Estimate {
    private Estimate() {}

    /** A task that has not run yet counts as the median of the plan's others. Empty if none of them has run. */
    static Optional<Duration> of(RequestPlan plan, Set<InstanceKey> kept, Map<String, Duration> usual, int slots) {
        if (usual.isEmpty()) {
            return Optional.empty();
        }
        Duration median = usual.values().stream().sorted().toList().get(usual.size() / 2);
        Map<InstanceKey, Long> finishes = new HashMap<>();
        long total = 0;
        long longest = 0;
        for (PlannedInstance planned : plan.instances()) {
            boolean runs = !planned.occurrence().skipped() && !kept.contains(planned.key());
            long own = runs ? usual.getOrDefault(planned.key().task(), median).toMillis() : 0;
            long start = Stream.concat(planned.needs().stream(), planned.after().stream())
                    .mapToLong(earlier -> finishes.getOrDefault(earlier, 0L))
                    .max()
                    .orElse(0);
            finishes.put(planned.key(), start + own);
            total += own;
            longest = Math.max(longest, start + own);
        }
        return Optional.of(Duration.ofMillis(Math.max(longest, total / slots)));
    }
}
