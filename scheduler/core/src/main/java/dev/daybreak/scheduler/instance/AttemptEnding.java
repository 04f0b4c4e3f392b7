package dev.daybreak.scheduler.instance;

import dev.daybreak.scheduler.alert.AlertKind;

/** How an attempt ended, and what follows from that. */
public enum AttemptEnding {
    SUCCEEDED(InstanceState.SUCCEEDED, Again.NEVER, AlertKind.RECOVERED),
    BLOCKED(InstanceState.BLOCKED, Again.NEVER, AlertKind.BLOCKED),
    FAILED(InstanceState.FAILED, Again.BY_THE_TASKS_RETRIES, AlertKind.FAILED),
    TIMED_OUT(InstanceState.FAILED, Again.NEVER, AlertKind.TIMED_OUT),
    KILLED(InstanceState.FAILED, Again.NEVER, AlertKind.FAILED),
    /** Its request was cancelled, or its server was stopped. */
    INTERRUPTED(InstanceState.FAILED, Again.OFTEN_FOR_FREE, AlertKind.FAILED),
    /** Its process died, or lost its lease. */
    LOST(InstanceState.FAILED, Again.A_FEW_TIMES_FOR_FREE, AlertKind.FAILED),
    /** Data that it read and rewrote changed before it could publish, so it ran again. */
    OVERTAKEN(InstanceState.FAILED, Again.OFTEN_FOR_FREE, AlertKind.FAILED);

    private enum Again {
        NEVER(0),
        BY_THE_TASKS_RETRIES(0),
        /** The task may be what takes its process down, and it must not do so for ever. */
        A_FEW_TIMES_FOR_FREE(3),
        /** The cause lies outside the task and passes by itself. The limit only guards against an endless loop. */
        OFTEN_FOR_FREE(50);

        private final int freeReruns;

        Again(int freeReruns) {
            this.freeReruns = freeReruns;
        }
    }

    private final InstanceState state;
    private final Again again;
    private final AlertKind alert;

    AttemptEnding(InstanceState state, Again again, AlertKind alert) {
        this.state = state;
        this.again = again;
        this.alert = alert;
    }

    /** The state that the instance is left in, if no further attempt follows. */
    public InstanceState state() {
        return state;
    }

    /** Whether the task's own {@code retries} apply. */
    public boolean usesRetries() {
        return again == Again.BY_THE_TASKS_RETRIES;
    }

    /** How many times the instance runs again at once, without using up a retry, because the task was not at fault. */
    public int freeReruns() {
        return again.freeReruns;
    }

    /** What people are told if no further attempt follows. They hear of a recovery only after an alert. */
    public AlertKind alert() {
        return alert;
    }
}
