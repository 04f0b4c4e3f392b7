package dev.daybreak.benchmarks.tpch;

import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.engine.duckdb.DuckDbSession;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.query.RequestSummary;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.submission.RequestListener;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;

/**
 * Query 3 as a task in a warm scheduler, from submitting the request to hearing that it has been published. It is timed
 * twice: cold, while the task reads the tables' files, and warm, once DuckDB keeps copies of them in memory.
 */
public final class Q3Benchmark implements Benchmark {
    private static final String TASK = "q3_plain";

    /** Together these are the runs before the one that copies the tables. */
    private static final int WARM_UP_RUNS = 2;

    private static final int COLD_RUNS = DuckDbSession.READS_BEFORE_COPYING - 1 - WARM_UP_RUNS;

    @Override
    public String name() {
        return "q3";
    }

    @Override
    public String description() {
        return "TPC-H query 3 as a checked and published task, beside bare DuckDB (scale=1, rounds=15, keep=DIR)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchProject project = TpchProject.forQuery3(bench);
        Invocation invocation = project.invocation();
        String query = project.query(TASK);
        try (Services services = Services.open(invocation);
                Scheduler scheduler = services.scheduler(invocation.project());
                BareDuckDb onFiles = new BareDuckDb();
                BareDuckDb onOwnStorage = new BareDuckDb()) {
            onOwnStorage.storeIn(bench.scratch().resolve("own.duckdb"));
            for (String table : TpchData.QUERY_3_TABLES) {
                onFiles.attach("VIEW", table, project.files(table));
                onOwnStorage.attach("TABLE", table, project.files(table));
            }
            Timing.Work[] contenders = {
                () -> runTask(scheduler), () -> onFiles.run(query), () -> onOwnStorage.run(query)
            };
            Timing.medians(WARM_UP_RUNS, contenders);
            report(bench, "cold", Timing.medians(COLD_RUNS, contenders));
            bench.report("the run that copies the tables", Timing.once(contenders[0]), "ms");
            report(bench, "warm", Timing.medians(bench.option("rounds", 15), contenders));
        }
    }

    private static void report(Bench bench, String state, double[] times) {
        bench.report(state + ": as a task", times[0], "ms");
        bench.report(state + ": bare DuckDB on the same Parquet", times[1], "ms");
        bench.report(state + ": bare DuckDB on its own storage", times[2], "ms");
        bench.report(state + ": task / same Parquet", times[0] / times[1], "times");
        bench.report(state + ": task / own storage", times[0] / times[2], "times");
    }

    private static void runTask(Scheduler scheduler) throws InterruptedException {
        Request request = Request.run(LocalDate.parse(TpchProject.BIZDATE, DateTimeFormatter.BASIC_ISO_DATE), TASK);
        RequestSummary summary =
                scheduler.submit(request, "benchmark", RequestListener.SILENT).await();
        if (!summary.succeeded()) {
            throw new IllegalStateException("the task failed: " + summary);
        }
    }
}
