package dev.daybreak.benchmarks.python;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.InstanceTimes;
import dev.daybreak.benchmarks.harness.PeakMemory;
import java.io.IOException;
import java.util.Locale;

/** Each task reads a table, calls a trivial function and writes the result, in a new process. */
public final class PythonBenchmark implements Benchmark {
    private static final String BIZDATE = "20221001";

    private static final String CODE = """
            from odps.udf import annotate, BaseUDAF, BaseUDTF

            @annotate('bigint->bigint')
            class Next(object):
                def evaluate(self, n):
                    return n + 1

            @annotate('bigint->bigint')
            class Echo(BaseUDTF):
                def process(self, n):
                    self.forward(n)

            @annotate('bigint->bigint')
            class Total(BaseUDAF):
                def new_buffer(self):
                    return [0]
                def iterate(self, buffer, n):
                    buffer[0] += n
                def merge(self, buffer, partial):
                    buffer[0] += partial[0]
                def terminate(self, buffer):
                    return buffer[0]
            """;

    private static final String FUNCTIONS = """
            CREATE FUNCTION py_next AS 'trivial.Next' USING 'trivial.py';
            CREATE FUNCTION py_echo AS 'trivial.Echo' USING 'trivial.py';
            CREATE FUNCTION py_total AS 'trivial.Total' USING 'trivial.py';
            """;

    private static final String NUMBERS = """
            DROP TABLE IF EXISTS numbers;
            CREATE TABLE numbers AS SELECT CAST(i AS BIGINT) * 1000 + j AS n
            FROM (SELECT explode(sequence(1, %d)) AS i) a LATERAL VIEW explode(sequence(0, 999)) b AS j;
            """;

    @Override
    public String name() {
        return "python";
    }

    @Override
    public String description() {
        return "a trivial UDF, UDTF and UDAF on rows=2000000, and on ten times as many";
    }

    @Override
    public void run(Bench bench) throws Exception {
        bench.write("resources/trivial.py", CODE);
        bench.write("ddl/functions.sql", FUNCTIONS);
        int fewer = bench.option("rows", 2_000_000);
        for (int rows : new int[] {fewer, 10 * fewer}) {
            bench.daybreak(bench.scratch(), "sql", NUMBERS.formatted(rows / 1000));
            measure(bench, "udf", rows, "SELECT py_next(n) AS m FROM numbers");
            measure(bench, "udtf", rows, "SELECT m FROM numbers LATERAL VIEW py_echo(n) e AS m");
            measure(bench, "udaf", rows, "SELECT py_total(n) AS m FROM numbers GROUP BY n % 10000");
        }
    }

    private static void measure(Bench bench, String task, int rows, String query)
            throws IOException, InterruptedException {
        bench.write(
                "tasks/" + task + ".sql",
                "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s AS %2$s;".formatted(task, query));
        Process run = bench.process(bench.scratch(), "run", task, "--bizdate", BIZDATE)
                .start();
        double memory = PeakMemory.mebibytesOf(run);
        if (run.exitValue() != 0) {
            throw new IllegalStateException(bench.daybreak(bench.scratch(), "status", task));
        }
        double seconds = InstanceTimes.medianMillis(bench, task, BIZDATE, BIZDATE) / 1000;
        bench.report(String.format(Locale.ROOT, "%s on %,d rows", task, rows), rows / seconds, "rows/s");
        bench.report("  peak memory of Daybreak and its workers", memory, "MiB");
    }
}
