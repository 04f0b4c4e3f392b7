package dev.daybreak.scheduler.alert;

import com.google.common.base.Splitter;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.Alert.Command;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the commands that an alert about an instance suggests, such as reading the log or rerunning it. */
public final class InstanceCommands {
    private final InstanceKey instance;
    private final boolean oneOfSeveral;

    private InstanceCommands(InstanceKey instance, boolean oneOfSeveral) {
        this.oneOfSeveral = oneOfSeveral;
        this.instance = instance;
    }

    /** @param oneOfSeveral whether its day has other instances, which the key of one at midnight does not tell */
    public static List<Command> suiting(AlertKind kind, InstanceKey instance, boolean oneOfSeveral) {
        var on = new InstanceCommands(instance, oneOfSeveral);
        Command checks = on.date("See the checks", "checks");
        Command rerun = on.slot("Rerun it and what depends on it", "run", "--downstream");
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

    private Command date(String purpose, String verb, String... options) {
        Stream<String> start =
                Stream.concat(Splitter.on(' ').splitToStream(verb), Stream.of(instance.task(), "--bizdate", bizdate()));
        return new Command(purpose, Stream.concat(start, Stream.of(options)).toList());
    }

    private Command slot(String purpose, String verb, String... options) {
        Stream<String> at = instance.slot().equals(InstanceKey.WHOLE_DAY) && !oneOfSeveral
                ? Stream.empty()
                : Stream.of("--at", instance.slot().toString());
        return date(purpose, verb, Stream.concat(at, Stream.of(options)).toArray(String[]::new));
    }

    private String bizdate() {
        return Bizdates.format(instance.bizdate());
    }
}
