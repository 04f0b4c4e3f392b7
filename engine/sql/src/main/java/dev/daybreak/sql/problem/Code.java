package dev.daybreak.sql.problem;

/** The stable name of a kind of problem. Users' scripts match on it, so a code is never renamed. */
public interface Code {
    String name();

    /** Whether the same input may well succeed later, so that a task's {@code retries} apply. */
    default boolean retryable() {
        return false;
    }
}
