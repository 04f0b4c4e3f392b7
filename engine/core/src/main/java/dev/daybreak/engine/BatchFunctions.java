package dev.daybreak.engine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The registry through which an engine calls back into users' Python and Java functions. A statement offers each
 * function, and puts the handle that it gets into its SQL. The registry is global because the engine calls back on
 * threads of its own, and passes the handle but not the session.
 */
public final class BatchFunctions {

    /** Computes one result for each row. It is called from several threads at once. */
    @FunctionalInterface
    public interface BatchFunction {
        List<@Nullable String> apply(List<String> rowsAsJson);
    }

    private static final Map<String, BatchFunction> OPEN = new ConcurrentHashMap<>();

    private BatchFunctions() {}

    /** Returns the function's handle, which the caller must {@link #withdraw}. */
    public static String offer(BatchFunction function) {
        String handle = UUID.randomUUID().toString();
        OPEN.put(handle, function);
        return handle;
    }

    public static void withdraw(String handle) {
        OPEN.remove(handle);
    }

    public static BatchFunction find(String handle) {
        return Objects.requireNonNull(OPEN.get(handle), "the statement of this call has ended");
    }
}
