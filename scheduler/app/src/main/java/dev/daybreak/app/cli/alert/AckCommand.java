package dev.daybreak.app.cli.alert;

import com.google.common.base.CharMatcher;
import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.delivery.AlertDelivery;
import dev.daybreak.scheduler.alert.outbox.Acknowledger;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ack", description = "Take an alert on: end its reminders and escalation, and tell those who got it.")
final class AckCommand implements Subcommand {
    @Parameters(paramLabel = "ID", description = "As the alert and `daybreak alerts` give it.")
    private long id;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "Only for so long, such as 2h. Then an unresolved alert is live again.")
    private @Nullable Duration snooze;

    @Option(names = "--by", paramLabel = "NAME", description = "Who takes it, where people share an account.")
    private String by = "";

    @Option(names = "--reason", paramLabel = "TEXT", description = "A note for the others and the audit trail.")
    private String reason = "";

    @Override
    public Exit run(Invocation invocation) {
        try (Services services = Services.open(invocation)) {
            StoredAlert taken = acknowledge(services, invocation.clock())
                    .orElseThrow(() -> new DaybreakException(
                            ErrorCode.USAGE,
                            "there is no alert " + id + "; " + invocation.commandLine(List.of("alerts"))
                                    + " lists them"));
            invocation.out().println(describe(taken));
            if (snooze != null && services.queries().servers().isEmpty()) {
                invocation.err().println("warning: no server is running, and only a server ends a snooze");
            }
            try (var delivery = new AlertDelivery(services.state(), services::config, invocation.clock())) {
                delivery.drain().forEach(problem -> invocation.err().println("warning: " + problem));
            }
            return Exit.DONE;
        }
    }

    private Optional<StoredAlert> acknowledge(Services services, Clock clock) {
        return services.hasState()
                ? new Acknowledger(services.state(), clock).acknowledge(id, actor(), Optional.ofNullable(snooze))
                : Optional.empty();
    }

    /** Anybody can type any name, so the account stays beside it. */
    private Actor actor() {
        Actor account = Actor.localUser(reason);
        String name = CharMatcher.whitespace().trimAndCollapseFrom(by, ' ');
        if (name.length() > Actor.LONGEST_NAME) {
            throw new DaybreakException(ErrorCode.USAGE, "--by is longer than " + Actor.LONGEST_NAME + " characters");
        }
        return name.isEmpty() ? account : new Actor(name + " (" + account.name() + ")", reason);
    }

    private String describe(StoredAlert taken) {
        return "Acknowledged alert " + taken.id() + ", " + taken.alert().headline()
                + taken.repeats().map(count -> " (" + count + ")").orElse("") + ". "
                + (snooze == null
                        ? "It gets no more reminders, and does not escalate."
                        : "If it is unresolved in " + Wording.duration(snooze) + ", it is live again.");
    }
}
