package dev.daybreak.app.cli.status;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.ProjectState;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceView;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Show an instance's attempts: the SQL that last ran, and each one's log.")
public final class LogsCommand implements Subcommand {
    private static final DateTimeFormatter STARTED = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    @Parameters(paramLabel = "TASK")
    private String task;

    @Option(names = "--bizdate", paramLabel = "DATE", description = "By default, yesterday.")
    private @Nullable LocalDate bizdate;

    @Option(names = "--at", paramLabel = "HH:MM", description = "The scheduled time, if the day has several.")
    private @Nullable LocalTime at;

    @Override
    public Exit run(Invocation invocation) {
        try (Services services = Services.open(invocation)) {
            ZoneId zone = services.config().timezone();
            var queries = ProjectState.open(invocation, services).instances();
            InstanceView instance = queries.named(
                    task, bizdate != null ? bizdate : invocation.yesterday(), Optional.ofNullable(at), zone);
            List<AttemptView> attempts = queries.attempts(instance.key());

            PrintWriter out = invocation.out();
            String ran = "";
            for (AttemptView attempt : attempts) {
                out.println("== " + heading(attempt, zone));
                // A retry of the same script need not repeat it.
                if (!attempt.script().equals(ran)) {
                    ran = attempt.script();
                    printNumbered(ran, out);
                }
                out.println(attempt.log().stripTrailing());
                out.println();
            }
            String reason = instance.reason().isEmpty() ? "" : ": " + instance.reason();
            out.println(instance.key() + " is " + instance.state() + reason);
            return Exit.DONE;
        }
    }

    private static String heading(AttemptView attempt, ZoneId zone) {
        String ending = attempt.ending().map(Enum::name).orElse("RUNNING")
                + attempt.finishedAt()
                        .map(end -> " after " + Wording.duration(Duration.between(attempt.startedAt(), end)))
                        .orElse("");
        return "Attempt %d, started %s by %s: %s"
                .formatted(attempt.number(), STARTED.format(attempt.startedAt().atZone(zone)), attempt.node(), ending);
    }

    private static void printNumbered(String script, PrintWriter out) {
        List<String> lines = script.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            out.printf(Locale.ROOT, "%4d | %s%n", i + 1, lines.get(i));
        }
    }
}
