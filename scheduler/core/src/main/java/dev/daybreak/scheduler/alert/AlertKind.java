package dev.daybreak.scheduler.alert;

import java.util.Locale;

/** Why an alert was raised. */
public enum AlertKind {
    FAILED("Failed", true),
    TIMED_OUT("Timed out", true),
    BLOCKED("Blocked", true),
    OVERDUE("Overdue", true),
    /** An instance waits for an input that nobody has asked for, so nothing else would tell of it. */
    MISSING_INPUT("Missing input", true),
    BASELINE_AT_RISK("Baseline at risk", true),
    BASELINE_MISSED("Baseline missed", true),
    INVALID_PROJECT("Invalid project", true),
    /** Housekeeping has found a file of the warehouse missing or changed. */
    DAMAGED("Damaged", true),
    /** Daybreak itself cannot work: the disk is full, the database is away, the schedule has stalled. */
    PLATFORM("Scheduler fault", true),
    /** Nobody has acknowledged an earlier alert in time. */
    ESCALATED("Escalated", true),
    /** An attempt is taking far longer than its task usually does. */
    SLOW("Slow", false),
    WARNING("Warning", false),
    /** An earlier alert has come to stand for instances that no message has counted. */
    REPEATED("Repeated", false),
    ACKNOWLEDGED("Acknowledged", false),
    RECOVERED("Recovered", false),
    /** Several alerts of one backfill. */
    SUMMARY("Summary", false),
    /** Several alerts that piled up. */
    DIGEST("Digest", false),
    TEST("Test", false);

    private final String label;
    private final boolean needsAction;

    AlertKind(String label, boolean needsAction) {
        this.label = label;
        this.needsAction = needsAction;
    }

    public String label() {
        return label;
    }

    String count(long alerts) {
        return alerts + " " + label.toLowerCase(Locale.ROOT) + (this == WARNING && alerts > 1 ? "s" : "");
    }

    /** Such an alert opens an incident, which is repeated until it is resolved and then ends with a recovery. */
    public boolean needsAction() {
        return needsAction;
    }
}
