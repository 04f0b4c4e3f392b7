package dev.daybreak.engine.python;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.setting.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The Python functions of one attempt. Workers start when a statement is resolved, and end when it has run. For one
 * thread, except {@link #cancel}.
 */
public final class PythonSession implements FunctionLoader, AutoCloseable {

    private final PythonInterpreter interpreter;
    private final TableResources tables;
    private final Supplier<Settings> settings;
    private final Consumer<String> log;
    private final Map<UserFunction, RunningFunction> loaded = new HashMap<>();
    private final List<Worker> workers = new ArrayList<>();
    private @Nullable RuntimeException stopped;
    private boolean cancelled;

    /**
     * Starts nothing yet.
     *
     * @param settings the script's present ones, which give a function its limits and may change its time zone
     * @param log is told what functions print, on other threads
     */
    public PythonSession(
            PythonInterpreter interpreter, TableResources tables, Supplier<Settings> settings, Consumer<String> log) {
        this.interpreter = interpreter;
        this.tables = tables;
        this.settings = settings;
        this.log = log;
    }

    @Override
    public Optional<ExternalFunction> load(UserFunction function, Schemas schemas) {
        RunningFunction running = loaded.get(function);
        if (running == null) {
            FunctionCode code =
                    new ResourceFiles(interpreter.projectFolder()).codeOf(function, schemas, tables::writeOut);
            Settings now = settings.get();
            running = new RunningFunction(function.name(), () -> startWorker(code, now), this::stop);
            loaded.put(function, running);
        }
        return Optional.of(running);
    }

    /** Runs a statement, ends the workers that it used, and reports a function's failure as itself. */
    public <T> T during(Supplier<T> statement) {
        try {
            T result = statement.get();
            loaded.values().forEach(RunningFunction::finish);
            return result;
        } catch (RuntimeException secondHand) {
            throw firstCause().orElse(secondHand);
        } finally {
            close();
        }
    }

    /** Ends the workers, and refuses to start more. For any thread. */
    public synchronized void cancel() {
        cancelled = true;
        stop(new CancellationException("the statement was cancelled"));
    }

    @Override
    public void close() {
        loaded.values().forEach(RunningFunction::withdraw);
        loaded.clear();
        takeWorkers().forEach(Worker::close);
    }

    /** One failure dooms the statement, so its other workers need not finish their batches. */
    private synchronized void stop(RuntimeException cause) {
        if (stopped == null) {
            stopped = cause;
        }
        workers.forEach(Worker::kill);
    }

    private synchronized Worker startWorker(FunctionCode code, Settings now) {
        if (stopped != null) {
            throw stopped;
        }
        Worker worker = new Worker(
                now.timeZone().map(interpreter::in).orElse(interpreter),
                code,
                Limits.of(now, now.functionTimeout()),
                log);
        workers.add(worker);
        return worker;
    }

    private synchronized Optional<RuntimeException> firstCause() {
        return Optional.ofNullable(stopped);
    }

    private synchronized List<Worker> takeWorkers() {
        List<Worker> taken = List.copyOf(workers);
        workers.clear();
        stopped = cancelled ? stopped : null;
        return taken;
    }
}
