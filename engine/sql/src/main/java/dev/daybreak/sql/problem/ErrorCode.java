package dev.daybreak.sql.problem;

/** The codes that several features share. A feature with codes of its own declares them in its own enum. */
public enum ErrorCode implements Code {
    SYNTAX,
    UNSUPPORTED,
    LIMIT_EXCEEDED,
    UNDEFINED_VARIABLE,
    INVALID_SETTING,

    UNKNOWN_TABLE,
    UNKNOWN_COLUMN,
    UNKNOWN_FUNCTION,
    UNKNOWN_PARTITION,
    /** An input that some task still owes. {@code --@allow} lets a task publish without it. */
    MISSING_INPUT,
    AMBIGUOUS_COLUMN,
    ALREADY_EXISTS,
    TYPE_MISMATCH,
    INVALID_ARGUMENT,
    /** Well-formed, but breaks a rule of SQL: a column outside GROUP BY, too few columns for an INSERT. */
    INVALID_STATEMENT,

    /** A value met while running: a failed cast, an overflow, a division by zero. */
    BAD_VALUE,
    /** A file that is missing, unreadable or malformed. It may yet arrive, or be replaced. */
    BAD_FILE(true),
    /** A cluster that cannot be reached, has restarted, or failed for reasons of its own. It may come back. */
    ENGINE_FAILURE(true),

    /** The engine's memory, which running statements share, was not enough. Fewer of them may be running later. */
    OUT_OF_MEMORY(true),
    /** A file of the warehouse is missing, or is not what was written. */
    DAMAGED_FILE,
    CYCLE,
    NO_PRODUCER,
    INVALID_CONFIG,
    INVALID_ANNOTATION,
    INVALID_CHECK,
    INVALID_TEST,

    /** A command's arguments name nothing, or ask for what the present state does not allow. */
    USAGE;

    private final boolean retryable;

    ErrorCode() {
        this(false);
    }

    ErrorCode(boolean retryable) {
        this.retryable = retryable;
    }

    @Override
    public boolean retryable() {
        return retryable;
    }
}
