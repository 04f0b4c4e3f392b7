package dev.daybreak.benchmarks.change;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Times {@code try} of an edited task beside a real run of it. Each round first edits the task so that every row of its
 * output changes, and the trial has differences to report.
 */
public final class TryBenchmark implements Benchmark {
    private static final String BY_SHOP = """
            --@check=unique(shop)
            CREATE TABLE IF NOT EXISTS by_shop (shop STRING, orders BIGINT, total DOUBLE) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE by_shop PARTITION (ds = '${bizdate}')
            SELECT shop, count(*), sum(amount) + %d FROM orders WHERE ds = '${bizdate}' AND status != 'refunded' GROUP BY shop;
            """;
    private static final String CLEANED = """
            --@check=unique(id)
            CREATE TABLE IF NOT EXISTS cleaned (%s) PARTITIONED BY (ds STRING);
            INSERT OVERWRITE TABLE cleaned PARTITION (ds = '${bizdate}')
            SELECT id, upper(shop), status, quantity, amount + %%d, coalesce(note, '') FROM orders WHERE ds = '${bizdate}';
            """.formatted(Orders.COLUMNS);

    @Override
    public String name() {
        return "try";
    }

    @Override
    public String description() {
        return "try of an edited task, beside a run of it, each in a new process (rows=10000000, rounds=5)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int many = bench.option("rows", 10_000_000);
        for (int rows : new int[] {many / 1000, many}) {
            Path project = Orders.write(bench, "try" + rows, "orders", "range(%d)".formatted(rows), "i / 7");
            measure(bench, project, "by_shop", BY_SHOP, rows + " rows summed by shop");
            measure(bench, project, "cleaned", CLEANED, rows + " rows rewritten");
        }
    }

    private static void measure(Bench bench, Path project, String task, String script, String label) throws Exception {
        String file = project.resolve("tasks/" + task + ".sql").toString();
        var edits = new AtomicInteger();
        Timing.Work edit = () -> bench.write(file, script.formatted(edits.getAndIncrement()));
        edit.run();
        bench.daybreak(project, "run", "--bizdate", Orders.BIZDATE, "--resume");
        double[] times = Timing.medians(
                bench.option("rounds", 5),
                edit,
                () -> bench.launch(project, "try"),
                () -> bench.launch(project, "run", task, "--bizdate", Orders.BIZDATE));
        bench.report(label + ": try", times[1], "ms");
        bench.report(label + ": run", times[2], "ms");
        bench.report(label + ": try / run", times[1] / times[2], "times");
    }
}
