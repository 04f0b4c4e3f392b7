package dev.daybreak.scheduler.decision;

import com.google.common.collect.Maps;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Refusal;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Explains to people why instances wait. If C waits for B, and B waits for A, which has failed, then A is the root
 * cause of both waits. It is found by following the {@link Obstacles} that {@link WaitRule} chose to the end of the
 * chain.
 */
public final class WaitChains {

    /** An instance within one request. */
    public record Place(long request, long instance) {}

    /**
     * An instance on some chain, as one request sees it.
     *
     * @param state {@code RUNNING}, or else how it last ended, or {@code WAITING} if it never has
     * @param reason why it last failed or was blocked
     * @param work empty for a parent that the request does not run itself
     */
    public record Link(Place place, InstanceKey key, InstanceState state, String reason, Optional<Work> work) {

        private Optional<Work> openWork() {
            return work.filter(queued -> queued.state().open());
        }
    }

    /**
     * @param owned whether a process is running the request, and so goes before the servers
     * @param hole why it is stuck, if that is an input which nobody has asked for
     */
    public record Work(WorkState state, WaitRule.Circumstances circumstances, boolean owned, Optional<Refusal> hole) {}

    /** Several requests may want the same instance. In this order, the request that will get to run it comes last. */
    private static final Comparator<Link> BY_CLAIM = Comparator.<Link, Boolean>comparing(
                    link -> link.work().orElseThrow().owned())
            .thenComparing(link -> link.place().request() == QueuedWork.SCHEDULE)
            .thenComparing(link -> link.place().request());

    private final Map<Place, Link> links;
    private final Map<Place, Link> stuckRoots = new HashMap<>();
    private final Map<Place, Link> busyRoots = new HashMap<>();
    private final Instant now;

    private WaitChains(Collection<Link> links, Instant now) {
        this.links = Maps.uniqueIndex(links, Link::place);
        this.now = now;
    }

    /** Returns the wait of each instance that has open work among the links, by the instance's id. */
    public static Map<Long, Wait> explain(Collection<Link> links, Instant now) {
        var chains = new WaitChains(links, now);
        Map<Long, Wait> waits = new HashMap<>();
        links.stream()
                .filter(link -> link.openWork().isPresent())
                .sorted(BY_CLAIM)
                .forEach(link -> waits.put(link.place().instance(), chains.explain(link)));
        return waits;
    }

    private Wait explain(Link link) {
        Work work = link.work().orElseThrow();
        boolean stuck = work.state().stuck();
        Link next = next(link, stuck);
        if (next == null) {
            return new Wait(ownReason(work), Optional.empty(), stuck);
        }
        Link root = root(next, stuck);
        String reason = root.place().equals(next.place())
                ? "waiting for " + next.key() + ", which " + condition(root)
                : "waiting for " + next.key() + "; root cause: " + root.key() + " " + condition(root);
        return new Wait(reason, Optional.of(root.key()), stuck);
    }

    /**
     * Returns the next link of the chain, or null at its end. A stuck wait is followed towards the instance that needs
     * a person. Any other wait is followed towards the instance that needs time, also through work that is stuck.
     */
    private @Nullable Link next(Link link, boolean stuck) {
        return (stuck ? link.openWork() : link.work())
                .map(Work::state)
                .filter(state -> !state.running() && !(stuck && state.paused()))
                .map(WorkState::obstacles)
                .map(stuck ? Obstacles::stuckOn : Obstacles::waitsOn)
                .map(awaited -> links.get(new Place(link.place().request(), awaited)))
                .orElse(null);
    }

    /** Remembers each root, so that explaining a long chain takes linear time. */
    private Link root(Link start, boolean stuck) {
        Map<Place, Link> roots = stuck ? stuckRoots : busyRoots;
        Set<Place> path = new HashSet<>();
        Link root = start;
        for (Link link = start; link != null && !path.contains(link.place()); link = next(link, stuck)) {
            Link known = roots.get(link.place());
            if (known != null) {
                root = known;
                break;
            }
            path.add(link.place());
            root = link;
        }
        for (Place place : path) {
            roots.put(place, root);
        }
        return root;
    }

    private String condition(Link root) {
        if (root.state() != InstanceState.RUNNING && root.openWork().isPresent()) {
            return "is " + ownReason(root.openWork().get());
        }
        return switch (root.state()) {
            case RUNNING -> "is running";
            case FAILED -> "failed: " + root.reason();
            case BLOCKED -> "is blocked: " + root.reason();
            case WAITING, SUCCEEDED, SKIPPED -> "has not run yet";
        };
    }

    private String ownReason(Work work) {
        return work.hole()
                .map(hole -> "held up, because " + hole.inOneLine())
                .orElseGet(() -> WaitRule.ownReason(work.state(), work.circumstances(), now));
    }
}
