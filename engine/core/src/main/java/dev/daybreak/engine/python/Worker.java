package dev.daybreak.engine.python;

import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A process that serves one function. After it has thrown, it can only be closed. */
final class Worker implements AutoCloseable {

    /**
     * What a function's class says of itself.
     *
     * @param signature the text of its {@code @annotate}; empty if it has none
     */
    record Description(FunctionKind kind, String signature, boolean closes) {}

    private record Failure(String failure, String row, String traceback) {}

    /** Long texts, and the whole groups that a UDAF gets, take many times this space as Python objects. */
    private static final int BATCH_CHARACTERS = 1 << 20;

    private final PythonInterpreter interpreter;
    private final FunctionCode code;
    private final Duration timeout;
    private final PythonProcess process;

    Worker(PythonInterpreter interpreter, FunctionCode code, Duration timeout, Consumer<String> log) {
        this.interpreter = interpreter;
        this.code = code;
        this.timeout = timeout;
        this.process = new PythonProcess(interpreter, "worker", code.name(), log);
    }

    /** Imports the class. It must come first. */
    Description load() {
        Map<String, Object> setup = Map.of(
                "className",
                code.className(),
                "resources",
                code.resources(),
                "cache",
                interpreter.cache().toString());
        return Messages.read(ask(Messages.write(setup), "cannot be loaded"), Description.class);
    }

    /** @param header names the call, and gives its types */
    List<@Nullable String> apply(String header, List<String> rows) {
        List<@Nullable String> results = new ArrayList<>(rows.size());
        while (results.size() < rows.size()) {
            var request = new StringJoiner(",", header + "\n[", "]");
            for (int next = results.size();
                    next < rows.size() && request.length() < header.length() + BATCH_CHARACTERS;
                    next++) {
                request.add(rows.get(next));
            }
            results.addAll(Messages.cells(ask(request.toString(), "failed")));
        }
        return results;
    }

    void kill() {
        process.kill();
    }

    @Override
    public void close() {
        process.close();
    }

    private String ask(String request, String verdict) {
        String answer = process.ask(request, timeout);
        if (!answer.startsWith("{\"failure\"")) {
            return answer;
        }
        Failure failure = Messages.read(answer, Failure.class);
        String row = failure.row().isEmpty() ? "" : " on the row " + failure.row();
        throw new DaybreakException(
                PythonError.PYTHON_ERROR,
                (code.name() + " " + verdict + row + ": " + failure.failure() + "\n" + failure.traceback()).strip());
    }
}
