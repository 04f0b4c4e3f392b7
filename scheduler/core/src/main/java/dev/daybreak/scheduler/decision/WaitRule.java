package dev.daybreak.scheduler.decision;

import dev.daybreak.project.text.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an instance is waiting for: first the instances before it ({@link #obstacles}), then its inputs
 * ({@link #forInput}, {@link #forUnsettledFile}). The queue stores each answer with the work. A claim only looks for work that has nothing stored
 * against it and whose time has come, so a new reason to wait belongs in one of those functions.
 */
public final class WaitRule {

    /** How long a file that keeps changing is awaited even if {@code wait_timeout} is shorter. */
    private static final Duration TIME_TO_WRITE = Duration.ofMinutes(10);

    private WaitRule() {}

    /**
     * Chooses which of its predecessors a piece of work watches. Of those that need only time it takes the last in the
     * request's order, which is likely to end last, so that the work is seldom looked at in vain.
     */
    public static Obstacles obstacles(Collection<Predecessor> predecessors) {
        Optional<Long> stuckOn = predecessors.stream()
                .filter(WaitRule::needsAPerson)
                .map(Predecessor::instanceId)
                .min(Comparator.naturalOrder());
        Optional<Long> waitsOn = predecessors.stream()
                .filter(WaitRule::needsTime)
                .max(Comparator.comparingInt(
                        earlier -> earlier.queued().orElseThrow().ordinal()))
                .map(Predecessor::instanceId);
        return new Obstacles(stuckOn.orElse(null), waitsOn.orElse(null));
    }

    /** Whether a predecessor that has just changed calls for choosing the work's obstacles anew. */
    public static boolean upsets(Predecessor changed, Obstacles watched) {
        return upsets(changed, watched.stuckOn(), needsAPerson(changed))
                || upsets(changed, watched.waitsOn(), needsTime(changed));
    }

    private static boolean upsets(Predecessor changed, @Nullable Long watched, boolean inTheWay) {
        return watched == null ? inTheWay : watched == changed.instanceId();
    }

    /** A parent that the request has yet to run is judged by that run, and any other by how it last ended. */
    private static boolean needsAPerson(Predecessor earlier) {
        return earlier.needed()
                && earlier.queued()
                        .map(Predecessor.Queued::state)
                        .filter(WorkState::open)
                        .map(WorkState::stuck)
                        .or(() -> earlier.lastState().map(state -> !state.releasesChildren()))
                        .orElse(false);
    }

    private static boolean needsTime(Predecessor earlier) {
        return earlier.queued().filter(queued -> !queued.state().settled()).isPresent();
    }

    public enum InputAction {
        START,
        WAIT,
        GIVE_UP
    }

    /** @param reason empty for {@code START} */
    public record InputRuling(InputAction action, String reason) {}

    /**
     * For work whose turn has come, and that has {@code wait_for} conditions.
     *
     * @param missing the first condition that does not hold
     */
    public static InputRuling forInput(Optional<String> missing, Duration waited, Duration timeout) {
        if (missing.isEmpty()) {
            return new InputRuling(InputAction.START, "");
        }
        String waiting = "waiting for " + missing.get();
        if (waited.compareTo(timeout) < 0) {
            return new InputRuling(InputAction.WAIT, waiting);
        }
        return new InputRuling(
                InputAction.GIVE_UP,
                timeout.isZero()
                        ? missing.get() + " is not there, and wait_timeout is 0"
                        : "gave up " + waiting + " after " + Wording.duration(timeout));
    }

    /** For work whose inputs are all there, while a file among them may still be being written. */
    public static InputRuling forUnsettledFile(String file, Stillness stillness, Duration waited, Duration timeout) {
        // A file that begins to arrive just before the timeout gets its time too.
        boolean overdue = waited.compareTo(timeout) >= 0
                && waited.compareTo(TIME_TO_WRITE) >= 0
                && stillness.unsettledFor().compareTo(TIME_TO_WRITE) >= 0;
        return overdue
                ? new InputRuling(
                        InputAction.GIVE_UP,
                        "gave up waiting for %s after %s, since it is still being written; rerun when it is complete, or raise wait_timeout"
                                .formatted(file, Wording.duration(waited)))
                : new InputRuling(
                        InputAction.WAIT,
                        "waiting for %s to stay unchanged for %s".formatted(file, Wording.duration(Stillness.ENOUGH)));
    }

    /**
     * What may hold a piece of work back besides other instances.
     *
     * @param notBefore its scheduled time, or the end of a retry's delay
     * @param note what was stored about {@code notBefore} or the input
     * @param hindrances for each live process that may run the work, why that starts nothing at present
     */
    public record Circumstances(
            Instant notBefore, boolean awaitsInput, String note, List<Optional<String>> hindrances) {}

    /** Says in words why open work has not been claimed, when no other instance is in its way. */
    public static String ownReason(WorkState state, Circumstances work, Instant now) {
        if (state.paused()) {
            return "paused";
        }
        boolean delayed = work.awaitsInput() || work.notBefore().isAfter(now);
        if (delayed && !work.note().isEmpty()) {
            return work.note();
        }
        if (work.hindrances().isEmpty()) {
            return "ready, but no scheduler is running; start `daybreak serve`, or run it with --resume";
        }
        return work.hindrances().stream().allMatch(Optional::isPresent)
                ? "held back: " + work.hindrances().get(0).orElseThrow()
                : "waiting for a free slot";
    }
}
