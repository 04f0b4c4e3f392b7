package dev.daybreak.benchmarks.overhead;

import com.google.common.base.Stopwatch;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.engine.Disk;
import dev.daybreak.project.text.Wording;
import java.nio.file.Path;

/**
 * Measures how the time and memory of one INSERT grow with its dynamic partitions, and how soon too many are refused.
 * The same million rows are written each time, in a new process.
 */
public final class PartitionsBenchmark implements Benchmark {
    private static final int ROWS = 1_000_000;

    private static final String SOURCE = """
            CREATE TABLE events AS SELECT a * 1000 + b AS id, concat('item ', a * b) AS label
            FROM (SELECT explode(sequence(1L, 1000L)) AS a) x CROSS JOIN (SELECT explode(sequence(1L, 1000L)) AS b) y""";

    private static final String SCRIPT = """
            CREATE TABLE IF NOT EXISTS by_shop (id BIGINT, label STRING) PARTITIONED BY (ds STRING, shop STRING);
            INSERT OVERWRITE TABLE by_shop PARTITION (ds = '${bizdate}', shop)
            SELECT id, label, CAST(id %% %d AS STRING) FROM events;
            """;

    private record Cost(double seconds, double mebibytes) {}

    @Override
    public String name() {
        return "partitions";
    }

    @Override
    public String description() {
        return "time and peak memory of one INSERT into partitions=5000, into ten times as many, and into too many";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int partitions = bench.option("partitions", 5_000);
        Cost few = insert(bench, partitions, 0);
        Cost many = insert(bench, 10 * partitions, 0);
        bench.report("time, many over few", many.seconds() / few.seconds(), "times");
        bench.report("peak memory, many over few", many.mebibytes() / few.mebibytes(), "times");
        insert(bench, ROWS, 1);
    }

    private static Cost insert(Bench bench, int partitions, int expectedExit) throws Exception {
        Path project = Disk.parent(bench.write(partitions + "/daybreak.yml", "timezone: UTC\n"));
        bench.write(partitions + "/tasks/by_shop.sql", SCRIPT.formatted(partitions));
        bench.daybreak(project, "sql", SOURCE);
        Stopwatch time = Stopwatch.createStarted();
        Process run = bench.process(project, "run", "--bizdate", "20221001").start();
        double peak = PeakMemory.mebibytesOf(run);
        var cost = new Cost(time.elapsed().toMillis() / 1000.0, peak);
        if (run.waitFor() != expectedExit
                || (expectedExit != 0 && !bench.processOutput().contains("60,000 partitions"))) {
            throw new IllegalStateException("the run did not end as it should:\n" + bench.processOutput());
        }
        String what = Wording.count(partitions, "partition") + (expectedExit == 0 ? "" : ", refused");
        bench.report(what + ": time", cost.seconds(), "s");
        bench.report(what + ": peak memory", cost.mebibytes(), "MiB");
        return cost;
    }
}
