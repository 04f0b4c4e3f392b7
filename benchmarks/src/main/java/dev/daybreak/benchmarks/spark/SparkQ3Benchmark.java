package dev.daybreak.benchmarks.spark;

import com.google.common.math.Quantiles;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.benchmarks.tpch.TpchProject;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.connect.SparkSession;

/**
 * Times TPC-H query 3 as a task on Spark, beside the same query sent to Spark by hand. The task is timed from its claim
 * to its publication, with its check and its new session, and the query by hand writes Parquet too. A session that
 * stays open reuses the code that Spark generated, so the query by hand is timed in both an open and a new one.
 */
public final class SparkQ3Benchmark implements Benchmark {
    private static final String TASK = "q3_on_spark";

    @Override
    public String name() {
        return "spark-q3";
    }

    @Override
    public String description() {
        return "TPC-H query 3 as a task on Spark local[2], beside the query by hand (scale=1, warmup=4, rounds=7, keep=DIR)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchProject project = TpchProject.forQuery3(bench);
        String query = project.query("q3_plain");
        try (SparkProcesses processes = new SparkProcesses(bench.scratch())) {
            String remote = processes.server("-Xmx6g", "-Dspark.master=local[2]");
            String settings = Files.readString(project.directory().resolve("daybreak.yml"))
                    .replaceAll("(?m)^spark:.*\n", "");
            project.write("daybreak.yml", settings + "spark: {remote: '" + remote + "'}\n");
            String script = Files.readString(project.directory().resolve("tasks/q3/q3_plain.sql"));
            project.write("tasks/" + TASK + ".sql", "--@engine=spark\n" + script.replace("q3_plain", TASK));

            String result = bench.scratch().resolve("by-hand").toString();
            Consumer<SparkSession> byHand =
                    spark -> spark.sql(query).write().mode("overwrite").parquet(result);
            try (SparkSession spark = session(remote, project)) {
                compare(bench, project, () -> byHand.accept(spark), () -> {
                    try (SparkSession fresh = session(remote, project)) {
                        byHand.accept(fresh);
                    }
                });
                long differing = spark.read()
                        .parquet(result)
                        .exceptAll(spark.read().parquet(project.files(TASK).toString()))
                        .count();
                bench.report("rows by hand that the task lacks", (double) differing, "rows");
            }
        }
    }

    private static SparkSession session(String remote, TpchProject project) {
        SparkSession spark = SparkSession.builder().remote(remote).create();
        for (String table : List.of("customer", "orders", "lineitem")) {
            spark.read().parquet(project.files(table).toString()).createOrReplaceTempView(table);
        }
        return spark;
    }

    private static void compare(Bench bench, TpchProject project, Timing.Work inOpenSession, Timing.Work inNewSession)
            throws Exception {
        int warmUp = bench.option("warmup", 4);
        List<double[]> rounds = new ArrayList<>();
        for (int round = warmUp + bench.option("rounds", 7); round > 0; round--) {
            rounds.add(new double[] {project.run(TASK), Timing.once(inOpenSession), Timing.once(inNewSession)});
        }
        double[] medians = IntStream.range(0, 3)
                .mapToDouble(i -> Quantiles.median()
                        .compute(rounds.stream()
                                .skip(warmUp)
                                .map(times -> times[i])
                                .toList()))
                .toArray();
        bench.report("as a task", medians[0], "ms");
        bench.report("by hand, in a session that stays open", medians[1], "ms");
        bench.report("by hand, in a new session", medians[2], "ms");
        bench.report("task / open session", medians[0] / medians[1], "times");
        bench.report("task / new session", medians[0] / medians[2], "times");
    }
}
