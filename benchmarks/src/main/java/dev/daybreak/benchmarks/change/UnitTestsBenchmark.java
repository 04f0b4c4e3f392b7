package dev.daybreak.benchmarks.change;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.engine.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times {@code test} on many copies of the example's tests, which have joins, windows and checks. */
public final class UnitTestsBenchmark implements Benchmark {
    @Override
    public String name() {
        return "tests";
    }

    @Override
    public String description() {
        return "test on tests=100 copies of the example's tests, in a new process (rounds=5)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path project = bench.copyExample("marketplace", bench.scratch().resolve("marketplace"));
        List<Path> originals = Disk.list(project.resolve("tests"));
        int tests = bench.option("tests", 100);
        for (int copy = originals.size(); copy < tests; copy++) {
            Files.copy(originals.get(copy % originals.size()), project.resolve("tests/copy_" + copy + ".yml"));
        }
        double millis = Timing.median(bench.option("rounds", 5), () -> bench.launch(project, "test"));
        bench.report(tests + " tests", millis / 1000, "s");
    }
}
