package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Times the start of {@code serve} in a large project that has never run, until the whole day is queued and the first
 * task has succeeded.
 */
public final class LargeDayBenchmark implements Benchmark {
    private static final int WIDTH = 10;

    @Override
    public String name() {
        return "large-day";
    }

    @Override
    public String description() {
        return "serve on tasks=5000 tasks with ten parents each, in a new process with a new database";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path project = new SmallTasks(bench.option("tasks", 5000) / WIDTH, WIDTH).writeProject(bench, "project");
        Process server = bench.process(project, "serve", "--port", "0")
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        try (BufferedReader log = server.inputReader(StandardCharsets.UTF_8)) {
            double millis = Timing.once(() -> {
                if (log.lines().noneMatch(line -> line.contains(" SUCCEEDED after "))) {
                    throw new IllegalStateException("serve ended before any task had succeeded");
                }
            });
            bench.report("until the whole day is queued and a task has succeeded", millis / 1000, "s");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }
}
