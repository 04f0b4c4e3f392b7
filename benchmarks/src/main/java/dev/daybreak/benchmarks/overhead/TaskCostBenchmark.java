package dev.daybreak.benchmarks.overhead;

import com.google.common.collect.Iterators;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.stream.Stream;

/**
 * Measures what Daybreak costs for each small task. It times a whole {@code run}, from reading the scripts to the
 * summary, and divides by the number of tasks.
 */
public final class TaskCostBenchmark implements Benchmark {
    @Override
    public String name() {
        return "tasks";
    }

    @Override
    public String description() {
        return "time per small task, in a chain and in layers (airflow_chain=MS airflow_layers=MS add the ratios; apart=1 runs them in workers)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        boolean apart = bench.option("apart", 0) == 1;
        measure(bench, "chain", new SmallTasks(bench.option("chain", 200), 1, apart));
        measure(bench, "layers", new SmallTasks(bench.option("layers", 10), 10, apart));
    }

    @SuppressWarnings("try") // Held open as a server holds it, so that no round pays for starting PostgreSQL.
    private static void measure(Bench bench, String shape, SmallTasks tasks) throws Exception {
        Path project = tasks.writeProject(bench, shape);
        Iterator<LocalDate> dates = Stream.iterate(LocalDate.of(2022, 10, 1), day -> day.plusDays(1))
                .iterator();
        Timing.Work runNextDate =
                () -> bench.daybreak(project, "run", "--bizdate", dates.next().toString());
        try (StateDatabase state = StateDatabase.openEmbedded(project)) {
            bench.report(shape + ", first day (creates the tables)", Timing.once(runNextDate) / tasks.count(), "ms");
            // Until a table has this history, the default drift watch only takes notes.
            LocalDate first = dates.next();
            Iterators.advance(dates, Drift.FEWEST_DAYS - 1);
            LocalDate last = first.plusDays(Drift.FEWEST_DAYS - 1);
            bench.daybreak(project, "backfill", "--from", first.toString(), "--to", last.toString());
            double warm = Timing.median(bench.option("rounds", 5), runNextDate) / tasks.count();
            bench.report(shape + " of " + tasks.count() + ", with two weeks of history", warm, "ms");
            int airflow = bench.option("airflow_" + shape, 0);
            if (airflow > 0) {
                bench.report("Airflow's time over Daybreak's", airflow / warm, "times");
            }
        }
    }
}
