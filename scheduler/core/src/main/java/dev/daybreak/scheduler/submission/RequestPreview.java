package dev.daybreak.scheduler.submission;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.instance.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a request would do.
 *
 * @param kept the instances that {@code --resume} leaves alone, unless a rerun before them makes them stale
 * @param replays how many instances outside the plan are known to follow it, as the rest of a running total does
 * @param cautions what it would leave out, add or be refused, each with any remedies
 * @param estimate from the tasks' recent durations, the order and the slots; empty if none has run yet
 */
public record RequestPreview(
        RequestPlan plan, Set<InstanceKey> kept, int replays, List<Refusal> cautions, Optional<Duration> estimate) {

    public RequestPreview {
        kept = Set.copyOf(kept);
        cautions = List.copyOf(cautions);
    }
}
