package dev.daybreak.sql.resolve;

/**
 * Thrown when a statement uses a table or function that the declared schemas do not describe. The statement may still
 * be right, so it is left unchecked instead of being reported.
 */
final class UnknownDefinition extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnknownDefinition() {
        super(null, null, false, false);
    }
}
