package dev.daybreak.engine.transfer.database;

import dev.daybreak.sql.problem.OutageException;

/** Another database was told to commit and gave no answer, so the export's rows may or may not be there. */
public final class UnknownOutcomeException extends OutageException {
    private static final long serialVersionUID = 1L;

    UnknownOutcomeException(String message) {
        super(message);
    }
}
