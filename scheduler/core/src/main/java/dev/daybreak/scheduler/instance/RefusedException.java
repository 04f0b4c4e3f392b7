package dev.daybreak.scheduler.instance;

import java.util.List;

/** An operation that the instance's present state does not allow. The message is one line for the user. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RefusedException(String message) {
        super(message);
    }

    /** With what can be done instead, which {@link Refusal#remediesBehind} finds. */
    public RefusedException(String message, List<Remedy> remedies) {
        super(message, Refusal.of(message, remedies).thrown());
    }

    public RefusedException(String message, Throwable cause) {
        super(message, cause);
    }
}
