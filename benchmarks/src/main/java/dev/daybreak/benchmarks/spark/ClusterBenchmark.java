package dev.daybreak.benchmarks.spark;

import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Runs the marketplace example on a Spark cluster and kills a worker midway. It then compares every row and check
 * result with those of the same days on DuckDB.
 */
public final class ClusterBenchmark implements Benchmark {
    private static final LocalDate FIRST_DAY = LocalDate.of(2022, 10, 1);

    @Override
    public String name() {
        return "spark-cluster";
    }

    @Override
    public String description() {
        return "the marketplace on a standalone master with two workers, one killed midway, beside DuckDB (days=3)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int days = bench.option("days", 3);
        Path onDuckDb = bench.copyExample("marketplace", bench.scratch().resolve("duckdb"));
        Path onSpark = bench.copyExample("marketplace", bench.scratch().resolve("spark"));
        bench.report("on DuckDB", Timing.once(() -> backfill(bench, onDuckDb, 0, days)) / 1000, "s");

        try (SparkProcesses processes = new SparkProcesses(bench.scratch())) {
            String master = processes.master();
            processes.worker(master);
            Process doomed = processes.worker(master);
            String remote = processes.server("-Dspark.master=" + master, "-Dspark.sql.shuffle.partitions=4");
            Path settings = onSpark.resolve("daybreak.yml");
            Files.writeString(
                    settings,
                    Files.readString(settings).replace("\"**\": {", "\"**\": {engine: spark, ") + "spark: {remote: '"
                            + remote + "'}\n");

            double firstDay = Timing.once(() -> backfill(bench, onSpark, 0, 1));
            bench.report("the first day on two workers", firstDay / 1000, "s");
            CompletableFuture<Long> killed = CompletableFuture.supplyAsync(
                    () -> {
                        long executors = doomed.descendants().count();
                        SparkProcesses.kill(doomed);
                        return executors;
                    },
                    CompletableFuture.delayedExecutor((long) firstDay / 4, TimeUnit.MILLISECONDS));
            bench.report("the other days", Timing.once(() -> backfill(bench, onSpark, 1, days)) / 1000, "s");
            bench.report(
                    "killed during those, with their worker", killed.getNow(0L).doubleValue(), "executors");
        }

        Multiset<String> expected = contents(bench, onDuckDb, days);
        Multiset<String> actual = contents(bench, onSpark, days);
        bench.report("rows and check results on DuckDB", expected.size(), "");
        bench.report(
                "  missing on Spark", Multisets.difference(expected, actual).size(), "");
        bench.report("  only on Spark", Multisets.difference(actual, expected).size(), "");
    }

    private static Multiset<String> contents(Bench bench, Path project, int days) throws IOException {
        Multiset<String> lines = HashMultiset.create();
        for (String table : bench.daybreak(project, "sql", "--format", "csv", "SHOW TABLES")
                .lines()
                .skip(1)
                .toList()) {
            bench.daybreak(project, "sql", "--format", "csv", "SELECT * FROM " + table)
                    .lines()
                    .skip(1)
                    .forEach(row -> lines.add(table + "," + row));
        }
        new ObjectMapper()
                .readTree(
                        bench.daybreak(project, "checks", "--from", day(0), "--to", day(days - 1), "--format", "json"))
                .get("results")
                .forEach(result -> lines.add(result.toString()));
        return lines;
    }

    private static void backfill(Bench bench, Path project, int from, int until) {
        bench.daybreak(project, "backfill", "--from", day(from), "--to", day(until - 1));
    }

    private static String day(int number) {
        return BASIC_ISO_DATE.format(FIRST_DAY.plusDays(number));
    }
}
