package dev.daybreak.app.cli.alert;

import static dev.daybreak.scheduler.alert.AlertKind.FAILED;

import dev.daybreak.app.cli.Exit;
import dev.daybreak.app.cli.FormatOption;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.Subcommand;
import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.app.json.AlertsJson;
import dev.daybreak.app.json.Json;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "alerts",
        description = "List alerts and whether they were delivered; acknowledge one; test the channels.",
        subcommands = {AckCommand.class, TestAlertsCommand.class, RetryAlertsCommand.class})
public final class AlertsCommand implements Subcommand {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

    @Option(names = "--undelivered", description = "Only those that some channel has not delivered.")
    private boolean undelivered;

    @Option(names = "--limit", paramLabel = "N", description = "How many of the newest to list (default: 50).")
    private int limit = 50;

    @Mixin
    private FormatOption format;

    @Override
    public Exit run(Invocation invocation) {
        if (limit < 1) {
            throw new DaybreakException(ErrorCode.USAGE, "--limit must be at least 1");
        }
        List<StoredAlert> alerts = read(invocation);
        if (format.isJson()) {
            invocation.out().println(Json.of(AlertsJson.of(alerts)));
        } else if (alerts.isEmpty()) {
            invocation.err().println(undelivered ? "Every alert has been delivered." : "No alerts.");
        } else {
            table(alerts, invocation.config().timezone()).printTo(invocation.out());
        }
        return Exit.DONE;
    }

    private List<StoredAlert> read(Invocation invocation) {
        try (Services services = Services.open(invocation)) {
            if (!services.hasState()) {
                return List.of();
            }
            var queries = services.queries().alerts();
            return undelivered ? queries.undelivered(Long.MAX_VALUE, limit) : queries.recent(Long.MAX_VALUE, limit);
        }
    }

    private static TextTable table(List<StoredAlert> alerts, ZoneId zone) {
        var table = new TextTable("ID", "RAISED", "KIND", "ABOUT", "STATE", "DELIVERY");
        for (StoredAlert stored : alerts) {
            table.add(
                    stored.id(),
                    TIME.format(stored.raisedAt().atZone(zone)),
                    stored.alert().kind(),
                    stored.alert().title()
                            + stored.repeats().map(count -> " (" + count + ")").orElse(""),
                    state(stored, zone),
                    deliveries(stored, zone));
        }
        return table;
    }

    private static String state(StoredAlert stored, ZoneId zone) {
        List<String> words = new ArrayList<>();
        if (stored.open()) {
            words.add("open");
        }
        stored.escalatedAt().ifPresent(time -> words.add("escalated"));
        stored.acknowledgement()
                .ifPresent(taken -> words.add("taken by " + taken.by()
                        + taken.until()
                                .map(until -> " until " + TIME.format(until.atZone(zone)))
                                .orElse("")));
        return String.join(", ", words);
    }

    private static String deliveries(StoredAlert stored, ZoneId zone) {
        if (stored.deliveries().isEmpty()) {
            return stored.whyWithoutDeliveries();
        }
        return stored.deliveries().stream()
                .map(delivery -> delivery.channel() + ": "
                        + switch (delivery.state()) {
                            case SENT -> "sent";
                            case PENDING ->
                                "due at " + TIME.format(delivery.time().atZone(zone));
                            case FAILED -> "FAILED";
                            case WITHDRAWN -> "withdrawn";
                        }
                        + (delivery.note().isEmpty() ? "" : " (" + delivery.note() + ")"))
                .collect(Collectors.joining("; "));
    }
}
