package dev.daybreak.engine.udf.host;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when the worker refuses a function, or stops it at a limit. It is an {@link Error}, so that a function's own
 * {@code catch (Exception e)} around {@code forward} cannot swallow it.
 */
final class Refusal extends Error {
    private static final long serialVersionUID = 1;

    /** By the names under which Daybreak explains them. */
    enum Limit {
        MEMORY,
        VALUE,
        ROWS,
        RESULT
    }

    private final @Nullable Limit limit;

    Refusal(String reason) {
        super(reason);
        this.limit = null;
    }

    Refusal(Limit limit) {
        super(limit.name());
        this.limit = limit;
    }

    @Nullable
    Limit limit() {
        return limit;
    }
}
