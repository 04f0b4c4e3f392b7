package dev.daybreak.engine.python;

import dev.daybreak.engine.process.Inheritance;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A process that serves one function. After it has thrown, it can only be closed. */
final class Worker implements AutoCloseable {

    /**
     * What a function's class says of itself.
     *
     * @param signature the text of its {@code @annotate}; empty if it has none
     */
    record Description(FunctionKind kind, String signature, boolean closes) {}

    /** @param limit the one that was exceeded; null for an exception of the function's own */
    private record Failure(String failure, Limits.@Nullable Kind limit, String row, String traceback) {}

    /** Long texts, and the whole groups that a UDAF gets, take many times this space as Python objects. */
    private static final int BATCH_CHARACTERS = 1 << 20;

    /** Announces a result that is too long for a line, by the number of its bytes. */
    private static final Pattern LONG_RESULT = Pattern.compile("#\\d{1,18}");

    private final PythonInterpreter interpreter;
    private final FunctionCode code;
    private final Limits limits;
    private final PythonProcess process;

    Worker(PythonInterpreter interpreter, FunctionCode code, Limits limits, Consumer<String> log) {
        this.interpreter = interpreter;
        this.code = code;
        this.limits = limits;
        this.process = new PythonProcess(interpreter, "worker", code.name(), limits, log);
    }

    /** Imports the class. It must come first. */
    Description load() {
        Map<String, Object> setup = Map.of(
                "className", code.className(),
                "resources", code.resources(),
                "cache", interpreter.cache().toString(),
                "longestValue", limits.longestValue(),
                "largestResult", limits.largestResult());
        String answer = process.ask(Messages.write(setup));
        checkNoFailure(answer, "cannot be loaded");
        return Messages.read(answer, Description.class);
    }

    /** @param header names the call, and gives its types */
    List<@Nullable String> apply(String header, List<String> rows) {
        Results results = new Results();
        try {
            while (results.size() < rows.size()) {
                var request = new StringJoiner(",", header + "\n[", "]");
                int next = results.size();
                while (next < rows.size() && request.length() < header.length() + BATCH_CHARACTERS) {
                    request.add(rows.get(next++));
                }
                int wanted = next;
                process.ask(request.toString(), answers -> receive(answers, results, wanted));
            }
            return results;
        } catch (RuntimeException failure) {
            results.close();
            throw failure;
        }
    }

    void kill() {
        process.kill();
    }

    @Override
    public void close() {
        process.close();
    }

    private Results receive(Pipe answers, Results results, int wanted) throws IOException {
        while (results.size() < wanted) {
            String line = process.answerLine();
            checkNoFailure(line, "failed");
            if (LONG_RESULT.matcher(line).matches()) {
                long length = Long.parseLong(line.substring(1));
                check(Limits.Kind.RESULT, length <= limits.largestResult());
                results.append(answers, (int) length);
            } else {
                cells(line, wanted - results.size()).forEach(results::append);
            }
            check(Limits.Kind.BATCH, results.volume() <= limits.largestBatch());
        }
        return results;
    }

    private List<@Nullable String> cells(String line, int most) {
        try {
            return Messages.cells(line, most);
        } catch (UncheckedIOException garbled) {
            throw process.garbled();
        }
    }

    private void check(Limits.Kind limit, boolean kept) {
        if (!kept) {
            throw new DaybreakException(ErrorCode.LIMIT_EXCEEDED, code.name() + " failed: " + limits.explain(limit));
        }
    }

    private void checkNoFailure(String answer, String verdict) {
        if (!answer.startsWith("{\"failure\"")) {
            return;
        }
        Failure failure = Messages.read(answer, Failure.class);
        String start = code.name() + " " + verdict + (failure.row().isEmpty() ? "" : " on the row " + failure.row());
        if (failure.limit() != null) {
            throw new DaybreakException(ErrorCode.LIMIT_EXCEEDED, start + ": " + limits.explain(failure.limit()));
        }
        List<String> missed = interpreter.inheritance().missing().stream()
                .filter(failure.failure()::contains)
                .toList();
        String advice = missed.isEmpty() ? "" : Inheritance.advice(missed);
        throw new DaybreakException(
                PythonError.PYTHON_ERROR,
                (start + ": " + failure.failure() + "\n" + failure.traceback() + advice).strip());
    }
}
