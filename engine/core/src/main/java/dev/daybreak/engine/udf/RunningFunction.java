package dev.daybreak.engine.udf;

import com.google.common.base.Suppliers;
import dev.daybreak.engine.BatchFunctions;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves the calls of one user's function during one statement, by handing them to worker processes. A <i>site</i> is
 * one place in the statement that calls the function. A site of a UDF or UDAF takes the lowest-numbered worker that it
 * is not already using, so parallel batches get a worker each, while batches that come one after another reach the same
 * instance. A site of a UDTF always uses the first worker, so that one instance sees all its rows before it is closed.
 */
final class RunningFunction extends DescribedFunction {

    private static final List<String> END_OF_INPUT = List.of("0");

    private final Supplier<Worker> newWorker;
    private final Consumer<RuntimeException> onFailure;
    private final Map<Integer, Supplier<Worker>> workers = new ConcurrentHashMap<>();
    private final List<CallSite> sites = new ArrayList<>();

    /**
     * @param first is yet to load the class
     * @param onFailure is told what a call throws, which the engine would pass on only as text
     */
    RunningFunction(
            String name,
            Language language,
            Worker first,
            Supplier<Worker> newWorker,
            Consumer<RuntimeException> onFailure) {
        super(name, language, first.load(0));
        this.newWorker = newWorker;
        this.onFailure = onFailure;
        workers.put(0, () -> first);
    }

    @Override
    String resolve(List<DataType> arguments) {
        return onWorker(0, worker -> worker.resolve(arguments));
    }

    @Override
    public Site newSite(int overload, List<DataType> arguments, DataType result) {
        CallSite site = new CallSite(new Worker.Call(sites.size(), overload, arguments, result));
        sites.add(site);
        return site;
    }

    /** Closes the function's instances, and returns its counters, added up over the workers. */
    SortedMap<String, Long> finish() {
        sites.forEach(CallSite::finish);
        SortedMap<String, Long> counters = new TreeMap<>();
        for (int number : workers.keySet()) {
            onWorker(number, Worker::finish).forEach((name, count) -> counters.merge(name, count, Long::sum));
        }
        return counters;
    }

    void withdraw() {
        sites.forEach(site -> BatchFunctions.withdraw(site.handle));
    }

    private <T> T onWorker(int number, Function<Worker, T> request) {
        Worker worker = workers.computeIfAbsent(number, absent -> Suppliers.memoize(() -> start(number)))
                .get();
        synchronized (worker) {
            return request.apply(worker);
        }
    }

    private Worker start(int number) {
        Worker worker = newWorker.get();
        worker.load(number);
        return worker;
    }

    private final class CallSite implements Site {
        private final Worker.Call call;
        private final String handle;
        private final BitSet busyWorkers = new BitSet();
        private boolean closingRowsExpected;
        private volatile boolean open;

        CallSite(Worker.Call call) {
            this.call = call;
            handle = BatchFunctions.offer(this::apply);
        }

        @Override
        public String handle() {
            return handle;
        }

        @Override
        public void expectClosingRows() {
            closingRowsExpected = true;
        }

        /** A query that expected closing rows, and did not fetch them, had met its LIMIT. */
        void finish() {
            if (open && !"[]".equals(apply(END_OF_INPUT).get(0)) && !closingRowsExpected) {
                throw new DaybreakException(
                        ErrorCode.UNSUPPORTED,
                        name() + " forwards rows from close(), which a LATERAL VIEW cannot place; write SELECT "
                                + name() + "(…) AS (…)");
            }
        }

        private List<@Nullable String> apply(List<String> rows) {
            int number = kind() == FunctionKind.TABLE ? 0 : takeWorker();
            try {
                open = closes() && rows.get(0).startsWith("[");
                return onWorker(number, worker -> worker.apply(call, rows));
            } catch (RuntimeException failure) {
                onFailure.accept(failure);
                throw failure;
            } finally {
                release(number);
            }
        }

        private synchronized int takeWorker() {
            int number = busyWorkers.nextClearBit(0);
            busyWorkers.set(number);
            return number;
        }

        private synchronized void release(int number) {
            busyWorkers.clear(number);
        }
    }
}
