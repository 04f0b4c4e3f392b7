package dev.daybreak.app.web.table.freshness;

import dev.daybreak.app.web.page.Mark;

/**
 * The verdicts on a table's freshness, in order of precedence: where several apply, the first is shown. The "owed" run
 * is the latest that the writer's schedule has called for.
 */
public enum State {
    LATE("failed", "Late"),
    /** The owed run has published, and then a rerun of it failed, was blocked or is held up. */
    RERUN_STUCK("warned", "Rerun stuck"),
    /** The latest of a day's several runs has published, and an earlier one has not. */
    MISSED_RUNS("warned", "Missed runs"),
    NO_NEW_ROWS("warned", "No new rows"),
    STALE("stale", "Stale"),
    OUTDATED("stale", "Outdated"),
    /** The owed run is under way, or waits for something that needs no person. */
    NOT_READY("waiting", "Not ready yet"),
    BEING_RERUN("waiting", "Being rerun"),
    /** It is up to date, and a check warned of its rows or had its block approved. */
    WARNED("warned", "Warned"),
    /** Its rows were changed by hand, by a manual task, or by a task that only removes rows. */
    CHANGED("none", "Changed since"),
    UNKNOWN("none", "Not known"),
    NO_SCHEDULE("none", "No schedule"),
    PAUSED("paused", "Paused"),
    NOT_DUE("not-due", "Not due yet"),
    FRESH("succeeded", "Fresh");

    private final String tone;
    private final String label;

    State(String tone, String label) {
        this.tone = tone;
        this.label = label;
    }

    /** Whether the label alone leaves a reader asking why. */
    public boolean needsExplaining() {
        return compareTo(NO_SCHEDULE) < 0;
    }

    public Mark mark() {
        return new Mark(tone, label);
    }
}
