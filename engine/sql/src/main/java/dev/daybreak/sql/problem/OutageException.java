package dev.daybreak.sql.problem;

/** Something outside Daybreak, such as a database, has failed through no fault of the script. Its message is for users. */
public class OutageException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public OutageException(String message) {
        super(message);
    }
}
