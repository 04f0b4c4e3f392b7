package dev.daybreak.scheduler.instance;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Throwables;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Why an instance is not allowed to run, and the steps that get past that. An instance is refused when it cannot give
 * the result that its daily run should give. The usual cause is a {@link Hole}: an input that has not been published.
 *
 * @param remedies the likeliest first
 * @param awaited the instances that have to succeed first
 * @param missing an instance that has to run first, and that no request has queued. Where no task can fill the hole, it
 *     is the refused instance itself.
 * @param holes the oldest holes, at most {@link #MOST_HOLES}; a refusal that was stored before they were listed has
 *     none
 * @param holeCount how many holes there are in all
 */
public record Refusal(
        String reason,
        List<Remedy> remedies,
        List<InstanceKey> awaited,
        Optional<InstanceKey> missing,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Hole> holes,
        int holeCount) {
    public static final int MOST_HOLES = 50;

    /**
     * Input that is not there.
     *
     * @param data such as {@code orders/ds=20221001}; empty for a parent that only an annotation names
     * @param owedBy empty if no task writes it
     * @param expired whether it was published, and LIFECYCLE has removed it
     */
    public record Hole(String data, Optional<InstanceKey> owedBy, boolean expired) {}

    public Refusal {
        remedies = List.copyOf(remedies);
        awaited = List.copyOf(awaited);
        holes = List.copyOf(holes);
    }

    /** Makes a refusal that is not about a hole, so that waiting will not end it. */
    public static Refusal of(String reason, List<Remedy> remedies) {
        return new Refusal(reason, remedies, List.of(), Optional.empty(), List.of(), 0);
    }

    /** Returns the remedies of any refusal among an exception's causes. */
    public static List<Remedy> remediesBehind(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(Thrown.class::isInstance)
                .flatMap(cause -> ((Thrown) cause).refusal().remedies().stream())
                .toList();
    }

    public boolean isHole() {
        return !awaited.isEmpty() || missing.isPresent();
    }

    /** The reason and the first remedy, for where there is room for one line. */
    public String inOneLine() {
        return inOneLine(ShellWords::daybreak);
    }

    /** @param commandLine spells a command from its arguments */
    public String inOneLine(Function<List<String>, String> commandLine) {
        return reason
                + remedies.stream()
                        .limit(1)
                        .map(remedy -> ". " + remedy.purpose() + ": " + remedy.text(commandLine))
                        .collect(joining());
    }

    public Refusal worded(String other) {
        return new Refusal(other, remedies, awaited, missing, holes, holeCount);
    }

    public Thrown thrown() {
        return new Thrown(this);
    }

    /** Carries a refusal out of the statement that met it. */
    public static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Refusal refusal;

        private Thrown(Refusal refusal) {
            super(refusal.reason());
            this.refusal = refusal;
        }

        public Refusal refusal() {
            return refusal;
        }
    }
}
