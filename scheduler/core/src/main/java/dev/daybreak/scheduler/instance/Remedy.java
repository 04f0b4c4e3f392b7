package dev.daybreak.scheduler.instance;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * One step that a person can take to get past a {@link Refusal}, such as a backfill or an approval. The printed command
 * and the page's button are both derived from these fields. No text is ever parsed back into a remedy that the page can
 * carry out, so a message cannot plant an action.
 *
 * <p>Remedies are stored as JSON. Those from before the field {@code kind} existed hold a purpose and arguments, and
 * are read as a {@link Command}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind", defaultImpl = Remedy.Command.class)
@JsonSubTypes({
    @JsonSubTypes.Type(name = "rerun", value = Remedy.Rerun.class),
    @JsonSubTypes.Type(name = "run", value = Remedy.Run.class),
    @JsonSubTypes.Type(name = "mark", value = Remedy.Mark.class),
    @JsonSubTypes.Type(name = "approve", value = Remedy.Approve.class),
    @JsonSubTypes.Type(name = "command", value = Remedy.Command.class),
    @JsonSubTypes.Type(name = "edit", value = Remedy.Edit.class)
})
public sealed interface Remedy {
    /** Such as {@code Fill the hole}. */
    String purpose();

    /** What follows the program's name, unquoted. Empty for an {@link Edit}. */
    List<String> arguments();

    /** What a person pastes, into a shell or a script. */
    default String text() {
        return text(ShellWords::daybreak);
    }

    /** @param commandLine spells a command from its arguments, such as with the {@code -C} of its project */
    default String text(Function<List<String>, String> commandLine) {
        return commandLine.apply(arguments());
    }

    /** The refused request once more, for the refused task. It may cover more dates and hours than the one refused. */
    record Rerun(String purpose, Request request) implements Remedy {
        @Override
        public List<String> arguments() {
            return request.arguments();
        }

        /** Limits the rerun to one instance, without its descendants, so that an override applies to no other. */
        public Run narrowedTo(Request instance) {
            return new Run(purpose, instance.askedAs(request).without(Request.Flag.DOWNSTREAM));
        }
    }

    /** A run or a backfill of exactly what it names. */
    record Run(String purpose, Request request) implements Remedy {
        @Override
        public List<String> arguments() {
            return request.arguments();
        }
    }

    /**
     * Declares a task's instances successes, also those that do not exist yet.
     *
     * @param at the times of day; when empty, all
     */
    record Mark(String purpose, String task, LocalDate from, LocalDate to, List<LocalTime> at) implements Remedy {
        public Mark {
            at = List.copyOf(at);
        }

        @Override
        public List<String> arguments() {
            List<String> words = new ArrayList<>(List.of("mark-success", task));
            words.addAll(
                    from.equals(to)
                            ? List.of("--bizdate", Bizdates.format(from))
                            : List.of("--from", Bizdates.format(from), "--to", Bizdates.format(to)));
            at.forEach(time -> words.addAll(List.of("--at", time.toString())));
            return words;
        }
    }

    /** Publishes an instance's held data. */
    record Approve(String purpose, InstanceName instance) implements Remedy {
        @Override
        public List<String> arguments() {
            return instance.after("approve");
        }
    }

    /** A command that only a terminal can run, such as {@code sql}. */
    record Command(String purpose, List<String> arguments) implements Remedy {
        public Command {
            arguments = List.copyOf(arguments);
        }
    }

    /** A line to add to the task's script. */
    record Edit(String purpose, String text) implements Remedy {
        @Override
        public List<String> arguments() {
            return List.of();
        }

        @Override
        public String text(Function<List<String>, String> commandLine) {
            return text;
        }
    }
}
