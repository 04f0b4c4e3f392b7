package dev.daybreak.scheduler.request;

/** Where a request stands. */
public enum RequestState {
    ACTIVE("has not ended"),
    /** Over, with instances left behind a failure or a block. A server runs them once that is mended. */
    HELD_UP("has ended"),
    FINISHED("has ended"),
    CANCELLED("was cancelled"),
    /** Its process died. */
    ABANDONED("ended when its process died");

    private final String told;

    RequestState(String told) {
        this.told = told;
    }

    /** How an alert says it, after naming the request. */
    public String told() {
        return told;
    }
}
