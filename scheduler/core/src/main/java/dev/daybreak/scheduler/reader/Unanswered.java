package dev.daybreak.scheduler.reader;

/** A query has got no answer, and its SQL is not at fault. The message is one line for the reader. */
public final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** Asking again later may work. */
        BUSY,
        CANCELLED
    }

    private final Reason reason;

    Unanswered(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
