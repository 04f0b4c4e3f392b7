package dev.daybreak.engine.mark;

import com.google.common.math.LongMath;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The values of the {@code INCREMENTAL BY} column that one run of a load reads, worked out from the load's earlier
 * runs. Both ends are included. A rerun reads the same range as the run that it repeats.
 *
 * @param before the window that it carries on from; without one, any row may be in the table already
 * @param repeated the earlier run of the same instance, whose range this is
 */
public record Range(Optional<Window> before, Optional<Long> lower, Optional<Long> upper, Optional<Step> repeated) {
    /**
     * The facts about a run.
     *
     * @param time the slot of its instance
     * @param now the real time. Steps after it ran under a clock that was ahead, and limit nobody
     * @param hasPublished whether the instance has published before, with this load or without
     * @param cap the last value that belongs to its date, if it is late and that can be told
     */
    public record Run(
            LocalDateTime time,
            LocalDateTime now,
            boolean hasPublished,
            boolean dated,
            Optional<Long> cap,
            long lookback) {}

    public static Range of(Trail trail, Run run) {
        Optional<Step> own = trail.at(run.time());
        Optional<Long> next = later(trail, run).flatMap(Step::high);
        Optional<Long> limit = Stream.concat(run.cap().stream(), next.stream()).min(Comparator.naturalOrder());
        if (own.isPresent()) {
            Step step = own.get();
            return new Range(step.before(), step.lower(), step.high().or(() -> limit), own);
        }
        // A rerun has taken back rows that no step accounts for. Only a look at everything finds them again.
        boolean unsure = run.hasPublished() || (trail.doubted() && !run.dated());
        Optional<Window> before =
                unsure ? Optional.empty() : trail.before(run.time()).flatMap(Step::after);
        return new Range(
                before,
                before.map(
                        window -> Math.min(window.from(), LongMath.saturatedSubtract(window.high(), run.lookback()))),
                limit,
                Optional.empty());
    }

    /** The first later instance that has loaded already. */
    public static Optional<Step> later(Trail trail, Run run) {
        return trail.after(run.time()).stream()
                .filter(step -> !step.byHand()
                        && step.after().isPresent()
                        && !step.time().toLocalDate().isAfter(run.now().toLocalDate()))
                .findFirst();
    }

    public Range fromTheStart() {
        return new Range(before, Optional.empty(), upper, repeated);
    }

    public Range withoutEnd() {
        return new Range(before, lower, Optional.empty(), repeated);
    }
}
