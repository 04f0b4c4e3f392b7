package dev.daybreak.engine.python;

import dev.daybreak.engine.BatchFunctions;
import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.ExternalSignature;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One function during one statement. A UDF or UDAF gets a worker for each of the engine's threads that calls it. A
 * UDTF has one, so that each of its calls sees all its rows before it is closed.
 */
final class RunningFunction implements ExternalFunction {

    private static final List<String> END_OF_INPUT = List.of("0");

    private final String name;
    private final Supplier<Worker> newWorker;
    private final Consumer<RuntimeException> onFailure;
    private final ExternalSignature signature;
    private final boolean closes;
    private final Deque<Worker> idle = new ConcurrentLinkedDeque<>();
    private final Map<String, String> handlesByHeader = new HashMap<>();
    private final Set<String> unclosed = ConcurrentHashMap.newKeySet();

    /** @param onFailure is told what a call throws, which the engine would pass on only as text */
    RunningFunction(String name, Supplier<Worker> newWorker, Consumer<RuntimeException> onFailure) {
        this.name = name;
        this.newWorker = newWorker;
        this.onFailure = onFailure;
        Worker first = newWorker.get();
        Worker.Description description = first.load();
        signature = AnnotatedSignatures.of(name, description);
        closes = description.closes();
        idle.push(first);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public ExternalSignature signature() {
        return signature;
    }

    @Override
    public boolean closes() {
        return closes;
    }

    /** Calls with the same types share a handle, so that GROUP BY can match them; each of a UDTF's has its own. */
    @Override
    public String handle(List<DataType> arguments, DataType result) {
        int call = isTable() ? handlesByHeader.size() : 0;
        String header = Messages.write(List.of(call, Messages.types(arguments), Messages.type(result)));
        return handlesByHeader.computeIfAbsent(header, unused -> BatchFunctions.offer(rows -> apply(header, rows)));
    }

    /** Closes the calls that the query did not: those of a LATERAL VIEW, which has no row left to join more rows to. */
    void finish() {
        for (String header : List.copyOf(unclosed)) {
            if (!"[]".equals(apply(header, END_OF_INPUT).get(0))) {
                throw new DaybreakException(
                        ErrorCode.UNSUPPORTED,
                        name + " forwards rows from close(), which a LATERAL VIEW cannot place; write SELECT " + name
                                + "(…) AS (…)");
            }
        }
    }

    void withdraw() {
        handlesByHeader.values().forEach(BatchFunctions::withdraw);
    }

    private List<@Nullable String> apply(String header, List<String> rows) {
        try {
            return isTable() ? applyInTurn(header, rows) : applyOnIdleWorker(header, rows);
        } catch (RuntimeException failure) {
            onFailure.accept(failure);
            throw failure;
        }
    }

    private synchronized List<@Nullable String> applyInTurn(String header, List<String> rows) {
        if (closes && rows.get(0).startsWith("[")) {
            unclosed.add(header);
        } else {
            unclosed.remove(header);
        }
        return idle.element().apply(header, rows);
    }

    private List<@Nullable String> applyOnIdleWorker(String header, List<String> rows) {
        Worker worker = idle.poll();
        if (worker == null) {
            worker = newWorker.get();
            worker.load();
        }
        List<@Nullable String> results = worker.apply(header, rows);
        idle.push(worker);
        return results;
    }

    private boolean isTable() {
        return signature.kind() == FunctionKind.TABLE;
    }
}
