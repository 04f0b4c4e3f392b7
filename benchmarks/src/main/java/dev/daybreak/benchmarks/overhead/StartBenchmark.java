package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.nio.file.Path;
import java.util.List;

/** Times commands on the marketplace example as a user meets them: each in a new process, with its start included. */
public final class StartBenchmark implements Benchmark {
    private static final List<List<String>> SHORT_COMMANDS =
            List.of(List.of("validate"), List.of("status", "--bizdate", "20221030"), List.of("sql", "select 1"));

    @Override
    public String name() {
        return "start";
    }

    @Override
    public String description() {
        return "the example's 30-day backfill from nothing, then short commands, each in a new process";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path project = bench.copyExample("marketplace", bench.scratch());
        double backfill =
                Timing.once(() -> bench.launch(project, "backfill", "--from", "20221001", "--to", "20221030"));
        bench.report("backfill of 30 days", backfill / 1000, "s");
        for (List<String> command : SHORT_COMMANDS) {
            double median = Timing.median(5, () -> bench.launch(project, command.toArray(String[]::new)));
            bench.report(String.join(" ", command), median / 1000, "s");
        }
    }
}
