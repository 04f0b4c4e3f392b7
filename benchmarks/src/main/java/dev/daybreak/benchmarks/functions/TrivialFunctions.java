package dev.daybreak.benchmarks.functions;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.InstanceTimes;
import dev.daybreak.benchmarks.harness.PeakMemory;
import java.io.IOException;
import java.util.Locale;

/**
 * Measures the speed and memory of tasks that call a UDF, a UDTF and a UDAF. The functions do next to nothing, so the
 * figures show the cost of calling them. Each task reads a table and writes the result, in a new process.
 */
final class TrivialFunctions {
    static final String DESCRIPTION = "a trivial UDF, UDTF and UDAF on rows=2000000, and on ten times as many";

    private static final String BIZDATE = "20221001";

    private static final String FUNCTIONS = """
            CREATE FUNCTION trivial_next AS '%1$sNext' USING '%2$s';
            CREATE FUNCTION trivial_echo AS '%1$sEcho' USING '%2$s';
            CREATE FUNCTION trivial_total AS '%1$sTotal' USING '%2$s';
            """;

    private static final String NUMBERS = """
            DROP TABLE IF EXISTS numbers;
            CREATE TABLE numbers AS SELECT CAST(i AS BIGINT) * 1000 + j AS n
            FROM (SELECT explode(sequence(1, %d)) AS i) a LATERAL VIEW explode(sequence(0, 999)) b AS j;
            """;

    private TrivialFunctions() {}

    /** @param prefix what stands before the names of the classes {@code Next}, {@code Echo} and {@code Total} */
    static void measure(Bench bench, String prefix, String resource) throws IOException, InterruptedException {
        bench.write("ddl/functions.sql", FUNCTIONS.formatted(prefix, resource));
        int fewer = bench.option("rows", 2_000_000);
        for (int rows : new int[] {fewer, 10 * fewer}) {
            bench.daybreak(bench.scratch(), "sql", NUMBERS.formatted(rows / 1000));
            measure(bench, "udf", rows, "SELECT trivial_next(n) AS m FROM numbers");
            measure(bench, "udtf", rows, "SELECT m FROM numbers LATERAL VIEW trivial_echo(n) e AS m");
            measure(bench, "udaf", rows, "SELECT trivial_total(n) AS m FROM numbers GROUP BY n % 10000");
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
