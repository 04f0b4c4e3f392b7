package dev.daybreak.scheduler.instance;

import static java.util.stream.Collectors.joining;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import java.util.List;
import java.util.Optional;

/**
 * Why an instance cannot give its date's answer as things stand, and what gets past that.
 *
 * @param remedies the likeliest first
 * @param awaited the instances that have to succeed first
 * @param missing an instance that has to run first, and that nobody has asked for. Where no task can fill the hole, it is
 *     the refused instance itself.
 */
public record Refusal(String reason, List<Remedy> remedies, List<InstanceKey> awaited, Optional<InstanceKey> missing) {
    /** A command. {@code arguments} follow the program's name, unquoted. */
    public record Remedy(String purpose, List<String> arguments) {}

    public Refusal {
        remedies = List.copyOf(remedies);
        awaited = List.copyOf(awaited);
    }

    /** For a cause that no waiting ends. */
    public static Refusal of(String reason, List<Remedy> remedies) {
        return new Refusal(reason, remedies, List.of(), Optional.empty());
    }

    public boolean isHole() {
        return !awaited.isEmpty() || missing.isPresent();
    }

    /** The reason and the first remedy, for where there is room for one line. */
    public String inOneLine() {
        return reason
                + remedies.stream()
                        .limit(1)
                        .map(remedy -> ". " + remedy.purpose() + ": " + ShellWords.daybreak(remedy.arguments()))
                        .collect(joining());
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
