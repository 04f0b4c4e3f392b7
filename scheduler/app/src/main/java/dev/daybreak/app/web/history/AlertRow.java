package dev.daybreak.app.web.history;

import static dev.daybreak.scheduler.alert.AlertKind.WARNING;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.outbox.AlertQueries;
import dev.daybreak.scheduler.overview.Status;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * An alert, as its list shows it.
 *
 * @param open whether it, or a part of a summary, is unresolved, so that a person can take it on
 */
public record AlertRow(StoredAlert stored, boolean open) {
    public static List<AlertRow> allOf(AlertQueries queries, List<StoredAlert> alerts) {
        Set<Long> summaries =
                alerts.isEmpty() ? Set.of() : queries.openSummaries(Lists.transform(alerts, StoredAlert::id));
        return alerts.stream()
                .map(stored -> new AlertRow(stored, stored.open() || summaries.contains(stored.id())))
                .toList();
    }

    /** Whether somebody has it in hand. A snooze that has run out no longer counts. */
    public boolean isTaken(Instant now) {
        return stored.acknowledgement()
                .filter(taken -> taken.until().map(now::isBefore).orElse(true))
                .isPresent();
    }

    /** @param next the page to return to */
    public String form(String next) {
        return Links.with("/alerts/" + stored.id() + "/ack", "next", next);
    }

    public Mark mark() {
        AlertKind kind = stored.alert().kind();
        Status alike = switch (kind) {
            case FAILED, TIMED_OUT, BASELINE_MISSED, INVALID_PROJECT, DAMAGED, PLATFORM, ESCALATED -> Status.FAILED;
            case BLOCKED -> Status.BLOCKED;
            case OVERDUE, MISSING_INPUT, BASELINE_AT_RISK, SLOW, WARNING, REPEATED -> Status.WARNED;
            case RECOVERED -> Status.SUCCEEDED;
            case SUMMARY, DIGEST, TEST, ACKNOWLEDGED -> stored.alert().needsAction() ? Status.WARNED : Status.SKIPPED;
        };
        return Mark.of(alike).called(kind.label());
    }

    public static Mark mark(StoredAlert.Delivery delivery) {
        return switch (delivery.state()) {
            case SENT -> Mark.of(Status.SUCCEEDED).called("Sent");
            case FAILED -> Mark.of(Status.FAILED).called("Not delivered");
            case WITHDRAWN -> Mark.of(Status.SKIPPED).called("Withdrawn");
            case PENDING ->
                delivery.isInTrouble()
                        ? Mark.of(Status.WARNED).called("Retrying")
                        : Mark.of(Status.WAITING).called("Queued");
        };
    }
}
