package dev.daybreak.benchmarks.load;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.scheduler.state.StateDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Measures the time and memory of exporting to an Excel workbook and of loading from one, each in a new process. The
 * loaded workbook keeps its texts in one shared list, as Excel does, and each row adds a new text, so a reader that
 * held the list in memory would show in the figures.
 */
public final class ExcelLoadBenchmark implements Benchmark {
    @Override
    public String name() {
        return "load-excel";
    }

    @Override
    public String description() {
        return "an export of rows=1000000 to a workbook and a load from one, and the same for a tenth of them";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int most = bench.option("rows", 1_000_000);
        Orders orders = new Orders(bench);
        Path exported = bench.scratch().resolve("exported.xlsx");
        Path shared = bench.scratch().resolve("shared.xlsx");
        // Held open, so that no command spends time on starting it.
        try (StateDatabase unused = StateDatabase.openEmbedded(bench.scratch());
                BareDuckDb duckDb = new BareDuckDb()) {
            for (int rows : new int[] {most / 10, most}) {
                orders.writeCsv(duckDb, rows);
                orders.writeTask("LOCATION 'orders.csv'");
                orders.load();
                measure(bench, "export", rows, "UNLOAD FROM orders INTO LOCATION 'exported.xlsx'");
                SharedTexts.rewrite(exported, shared);
                bench.report("workbook", Files.size(shared) / 1e6, "MB");
                measure(
                        bench,
                        "load",
                        rows,
                        "CREATE TABLE back%s LIKE orders; LOAD INTO back%1$s FROM LOCATION 'shared.xlsx'"
                                .formatted(rows));
                requireSame(bench, "back" + rows);
                measure(bench, "CSV export", rows, "UNLOAD FROM orders INTO LOCATION 'exported.csv'");
                measure(bench, "CSV load", rows, "LOAD OVERWRITE TABLE orders FROM LOCATION 'orders.csv'");
            }
        }
    }

    private static void measure(Bench bench, String what, int rows, String script)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = bench.process(bench.scratch(), "sql", script).start();
        double memory = PeakMemory.mebibytesOf(process);
        if (process.exitValue() != 0) {
            throw new IllegalStateException(bench.processOutput());
        }
        String label = String.format(Locale.ROOT, "%s of %,d rows", what, rows);
        bench.report(label, (System.nanoTime() - start) / 1e9, "s");
        bench.report(label + ", peak memory", memory, "MiB");
    }

    private static void requireSame(Bench bench, String table) {
        String differing = bench.daybreak(bench.scratch(), "sql", "--format", "csv", """
                SELECT count(*) AS n FROM (
                  (SELECT * FROM orders EXCEPT ALL SELECT * FROM %1$s)
                  UNION ALL (SELECT * FROM %1$s EXCEPT ALL SELECT * FROM orders)) t""".formatted(table));
        if (!differing.strip().endsWith("\n0")) {
            throw new IllegalStateException("the rows came back changed: " + differing);
        }
    }
}
