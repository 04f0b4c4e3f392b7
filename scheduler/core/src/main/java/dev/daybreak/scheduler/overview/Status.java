package dev.daybreak.scheduler.overview;

/**
 * The status that overviews show for an instance. It is finer than the instance's state: for example, a waiting
 * instance is {@code HELD_UP}, {@code WAITING} or {@code NOT_DUE}. The constants are in order of urgency.
 */
public enum Status {
    FAILED,
    BLOCKED,
    /** Waits for something that only a person can mend: a failure, a block or a pause. */
    HELD_UP,
    RUNNING,
    WAITING,
    STALE,
    /** Succeeded, with a check that warned. */
    WARNED,
    SUCCEEDED,
    /** Waits for its time. */
    NOT_DUE,
    SKIPPED
}
