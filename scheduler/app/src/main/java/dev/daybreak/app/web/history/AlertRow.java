package dev.daybreak.app.web.history;

import static dev.daybreak.scheduler.alert.AlertKind.WARNING;

import dev.daybreak.app.web.page.Mark;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.overview.Status;

/** An alert, as its list shows it. */
public record AlertRow(StoredAlert stored) {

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
