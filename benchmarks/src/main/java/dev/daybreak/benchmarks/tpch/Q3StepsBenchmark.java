package dev.daybreak.benchmarks.tpch;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** What each way of speeding up query 3 gains. It runs on bare DuckDB, since Daybreak cannot turn the first ones off. */
public final class Q3StepsBenchmark implements Benchmark {
    /** @param schema holds the tables in the layout of this step */
    private record Step(String name, String schema, String query) {}

    @Override
    public String name() {
        return "q3-steps";
    }

    @Override
    public String description() {
        return "TPC-H query 3 with one gain of storage or planning added after another (scale=1, rounds=7, keep=DIR)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchProject project = TpchProject.forQuery3(bench);
        project.runUnlessDone("sorted");
        List<Step> steps = steps(project);
        try (BareDuckDb duckDb = new BareDuckDb()) {
            for (String table : List.of("customer", "orders", "lineitem", "orders_by_date", "lineitem_by_date")) {
                duckDb.attach("VIEW", table, project.files(table));
            }
            rewrite(duckDb, bench.scratch(), "plain", "PARQUET_VERSION v1, DICTIONARY_SIZE_LIMIT 0");
            rewrite(duckDb, bench.scratch(), "dictionary", "PARQUET_VERSION v1");
            double[] times = Timing.medians(
                    bench.option("rounds", 7),
                    steps.stream()
                            .<Timing.Work>map(step -> () -> duckDb.run("USE " + step.schema() + "; " + step.query()))
                            .toArray(Timing.Work[]::new));
            for (int i = 0; i < times.length; i++) {
                bench.report(steps.get(i).name(), times[i], "ms");
            }
        }
    }

    private static List<Step> steps(TpchProject project) throws IOException {
        String query = project.query("q3_plain");
        // One expression over all three tables can only be evaluated after the joins.
        String filteringLate = query.replaceFirst("(?s)WHERE.*GROUP BY", """
                WHERE c_custkey = o_custkey AND l_orderkey = o_orderkey AND CASE WHEN c_mktsegment = 'BUILDING'
                AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15' THEN 1 END = 1 GROUP BY""");
        return List.of(
                new Step("plain columns, filtered after the joins", "plain", filteringLate),
                new Step("+ early filters", "plain", query),
                new Step("+ dictionary codes", "dictionary", query),
                new Step("+ delta encodings, as Daybreak writes", "main", query),
                new Step("+ tables sorted by date", "main", project.query("q3_sorted")),
                new Step("+ one grouping key", "main", project.query("q3_one_key")));
    }

    private static void rewrite(BareDuckDb duckDb, Path folder, String schema, String layout) throws SQLException {
        duckDb.run("CREATE SCHEMA " + schema);
        for (String table : TpchData.QUERY_3_TABLES) {
            Path file = folder.resolve(schema + "-" + table + ".parquet");
            duckDb.export(table, file, layout);
            duckDb.attach("VIEW", schema + "." + table, file);
        }
    }
}
