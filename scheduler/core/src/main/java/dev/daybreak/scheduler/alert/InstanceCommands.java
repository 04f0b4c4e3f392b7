package dev.daybreak.scheduler.alert;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.Alert.Command;
import dev.daybreak.scheduler.request.InstanceName;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the commands that an alert about an instance suggests, such as reading the log or rerunning it. */
public final class InstanceCommands {
    private final InstanceName instance;

    private InstanceCommands(InstanceName instance) {
        this.instance = instance;
    }

    /** @param values the options, such as {@code --param}, without which a rerun would compute something else */
    public static List<Command> suiting(AlertKind kind, InstanceName instance, List<String> values) {
        var on = new InstanceCommands(instance);
        Command checks = on.date("See the checks", "checks");
        Command rerun = on.slot(
                "Rerun it and what depends on it",
                "run",
                Stream.concat(Stream.of("--downstream"), values.stream()).toArray(String[]::new));
        return switch (kind) {
            case FAILED, TIMED_OUT -> List.of(on.slot("Read the log", "logs"), rerun);
            case BLOCKED ->
                List.of(
                        checks,
                        on.slot("Query the held data", "sql --held"),
                        rerun,
                        on.slot("Publish it as it is", "approve", "--reason", "checked, the data is right"));
            case SLOW -> List.of(on.slot("Read the log", "logs"), on.slot("Stop it", "kill"));
            case WARNING -> List.of(checks);
            default -> List.of(on.date("See its state", "status"));
        };
    }

    private Command date(String purpose, String verb) {
        InstanceKey key = instance.key();
        return new Command(purpose, List.of(verb, key.task(), "--bizdate", Bizdates.format(key.bizdate())));
    }

    private Command slot(String purpose, String verb, String... options) {
        List<String> start = instance.after(verb.split(" ", -1));
        return new Command(
                purpose, Stream.concat(start.stream(), Stream.of(options)).toList());
    }
}
