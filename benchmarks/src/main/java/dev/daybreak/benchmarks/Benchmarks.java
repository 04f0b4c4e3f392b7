package dev.daybreak.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybreak.benchmarks.change.DiffBenchmark;
import dev.daybreak.benchmarks.change.TryBenchmark;
import dev.daybreak.benchmarks.change.UnitTestsBenchmark;
import dev.daybreak.benchmarks.functions.JavaBenchmark;
import dev.daybreak.benchmarks.functions.PythonBenchmark;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.load.CsvLoadBenchmark;
import dev.daybreak.benchmarks.load.ExcelLoadBenchmark;
import dev.daybreak.benchmarks.load.MySqlLoadBenchmark;
import dev.daybreak.benchmarks.load.PostgresLoadBenchmark;
import dev.daybreak.benchmarks.load.S3LoadBenchmark;
import dev.daybreak.benchmarks.overhead.HistoryBenchmark;
import dev.daybreak.benchmarks.overhead.IdleBenchmark;
import dev.daybreak.benchmarks.overhead.LargeDayBenchmark;
import dev.daybreak.benchmarks.overhead.LongBackfillBenchmark;
import dev.daybreak.benchmarks.overhead.PartitionsBenchmark;
import dev.daybreak.benchmarks.overhead.StartBenchmark;
import dev.daybreak.benchmarks.overhead.TaskCostBenchmark;
import dev.daybreak.benchmarks.overhead.ValidateBenchmark;
import dev.daybreak.benchmarks.quality.AnomalyBenchmark;
import dev.daybreak.benchmarks.quality.ChecksBenchmark;
import dev.daybreak.benchmarks.quality.DriftBenchmark;
import dev.daybreak.benchmarks.quality.ExplanationBenchmark;
import dev.daybreak.benchmarks.quality.WatchBenchmark;
import dev.daybreak.benchmarks.spark.ClusterBenchmark;
import dev.daybreak.benchmarks.spark.SparkQ3Benchmark;
import dev.daybreak.benchmarks.tpch.ParquetBenchmark;
import dev.daybreak.benchmarks.tpch.Q3Benchmark;
import dev.daybreak.benchmarks.tpch.Q3StepsBenchmark;
import dev.daybreak.benchmarks.tpch.SpillBenchmark;
import dev.daybreak.benchmarks.tpch.TpchBenchmark;
import dev.daybreak.benchmarks.web.DownloadBenchmark;
import dev.daybreak.benchmarks.web.PagesBenchmark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The command {@code benchmarks/run [NAME…] [key=value…]}. It runs each named benchmark in an empty scratch folder, or
 * lists them all if none is named.
 */
public final class Benchmarks {
    private static final List<Benchmark> ALL = List.of(
            // Daybreak's own cost
            new StartBenchmark(),
            new TaskCostBenchmark(),
            new LongBackfillBenchmark(),
            new PartitionsBenchmark(),
            new IdleBenchmark(),
            new LargeDayBenchmark(),
            new HistoryBenchmark(),
            new ValidateBenchmark(),
            // TPC-H
            new Q3Benchmark(),
            new Q3StepsBenchmark(),
            new TpchBenchmark(),
            new SpillBenchmark(),
            new ParquetBenchmark(),
            // Spark
            new SparkQ3Benchmark(),
            new ClusterBenchmark(),
            // Quality checks
            new ChecksBenchmark(),
            new AnomalyBenchmark(),
            new DriftBenchmark(),
            new WatchBenchmark(),
            new ExplanationBenchmark(),
            // Changing a project
            new TryBenchmark(),
            new DiffBenchmark(),
            new UnitTestsBenchmark(),
            // The status page
            new PagesBenchmark(),
            new DownloadBenchmark(),
            // Data in
            new CsvLoadBenchmark(),
            new ExcelLoadBenchmark(),
            new S3LoadBenchmark(),
            new PostgresLoadBenchmark(),
            new MySqlLoadBenchmark(),
            // Users' functions
            new PythonBenchmark(),
            new JavaBenchmark());

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        List<String> words = List.of(args);
        Map<String, String> options = new HashMap<>();
        words.stream()
                .map(word -> word.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> options.put(pair[0], pair[1]));
        List<Benchmark> chosen = ALL.stream()
                .filter(benchmark -> words.contains(benchmark.name()) || words.contains("all"))
                .toList();
        if (chosen.isEmpty()) {
            System.out.println("Name benchmarks to run, or all:");
            ALL.forEach(benchmark -> System.out.printf("  %-12s %s%n", benchmark.name(), benchmark.description()));
        }
        for (Benchmark benchmark : chosen) {
            System.out.println(benchmark.name() + ": " + benchmark.description());
            Path scratch = Files.createTempDirectory("daybreak-benchmark");
            try {
                benchmark.run(new Bench(scratch, options));
            } finally {
                MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
    }
}
