package dev.daybreak.benchmarks.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.benchmarks.harness.Timing;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times {@code diff} beside a full join in bare DuckDB. Between the two partitions a thousandth of the rows are added,
 * as many are removed, and a hundredth are changed.
 */
public final class DiffBenchmark implements Benchmark {
    private static final int DIFFERENT = 1;
    private static final String[] DIFF = {
        "diff", "old_orders", "--with", "new_orders", "--bizdate", Orders.BIZDATE, "--format", "json"
    };
    private static final String BY_HAND = """
            SELECT count(*) FILTER (a.id IS NULL), count(*) FILTER (b.id IS NULL),
                count(*) FILTER (a.id = b.id AND (a.shop IS DISTINCT FROM b.shop OR a.status IS DISTINCT FROM b.status
                    OR a.quantity IS DISTINCT FROM b.quantity OR a.amount IS DISTINCT FROM b.amount
                    OR a.note IS DISTINCT FROM b.note))
            FROM old_orders a FULL JOIN new_orders b ON a.id = b.id""";

    @Override
    public String name() {
        return "diff";
    }

    @Override
    public String description() {
        return "diff of two partitions, beside a full join in bare DuckDB (rows=10000000, rounds=5, megabytes=512)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.option("rows", 10_000_000);
        Orders.write(bench, "diff", "old_orders", "range(%d)".formatted(rows), "i / 7");
        Path project = Orders.write(
                bench,
                "diff",
                "new_orders",
                "range(%d, %d)".formatted(rows / 1000, rows + rows / 1000),
                "i / 7 + (i % 100 = 0)::INT");
        bench.daybreak(project, "run", "--bizdate", Orders.BIZDATE);
        try (BareDuckDb warm = new BareDuckDb()) {
            JsonNode diff = new ObjectMapper().readTree(bench.daybreak(DIFFERENT, project, DIFF));
            List<Long> found = Stream.of("added", "removed", "changed")
                    .map(count -> diff.path(count).asLong())
                    .toList();
            if (!found.equals(byHand(warm, project))) {
                throw new IllegalStateException("the two disagree: " + diff);
            }
            Timing.Work inNewDuckDb = () -> {
                try (BareDuckDb fresh = new BareDuckDb()) {
                    byHand(fresh, project);
                }
            };
            double[] times = Timing.medians(
                    bench.option("rounds", 5),
                    () -> bench.daybreak(DIFFERENT, project, DIFF),
                    inNewDuckDb,
                    () -> byHand(warm, project));
            bench.report("diff, which starts its DuckDB and PostgreSQL", times[0], "ms");
            bench.report("by hand in a new DuckDB", times[1], "ms");
            bench.report("by hand in a DuckDB that has run it before", times[2], "ms");
            bench.report("diff / new", times[0] / times[1], "times");
            bench.report("diff / run before", times[0] / times[2], "times");
        }
        int megabytes = bench.option("megabytes", 512);
        bench.write("diff/daybreak.yml", "memory: " + megabytes + "MB\n");
        long start = System.nanoTime();
        Process limited = bench.process(project, DIFF).start();
        double peak = PeakMemory.mebibytesOf(limited);
        if (!bench.processOutput().contains("rows_after")) {
            throw new IllegalStateException(bench.processOutput());
        }
        bench.report("in a new process with memory: " + megabytes + "MB", (System.nanoTime() - start) / 1e6, "ms");
        bench.report("its peak resident memory", peak, "MiB");
    }

    private static List<?> byHand(BareDuckDb duckDb, Path project) throws SQLException {
        for (String table : List.of("old_orders", "new_orders")) {
            duckDb.attach("VIEW", table, project.resolve(".daybreak/warehouse/default/" + table + "/data/*.parquet"));
        }
        return duckDb.run(BY_HAND).get(0);
    }
}
