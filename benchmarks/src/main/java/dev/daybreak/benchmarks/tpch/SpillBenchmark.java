package dev.daybreak.benchmarks.tpch;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Work that is larger than the memory setting must finish, and stay near the setting. Needs Linux's /proc. */
public final class SpillBenchmark implements Benchmark {
    private static final int SLOTS = 4;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    @Override
    public String name() {
        return "spill";
    }

    @Override
    public String description() {
        return "four tasks at once each join a quarter of the lines to all orders, and sort them (scale=1, megabytes=2048, keep=DIR)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchProject project = TpchProject.forQuery3(bench);
        String settings = Files.readString(project.directory().resolve("daybreak.yml"));
        project.write(
                "daybreak.yml",
                settings
                        + "tasks_dir: spill\nslots: %d\nmemory: %dMB\n"
                                .formatted(SLOTS, bench.option("megabytes", 2048)));
        for (int slot = 0; slot < SLOTS; slot++) {
            project.write("spill/joined_" + slot + ".sql", """
                    --@check=row_count = (SELECT count(*) FROM lineitem WHERE l_orderkey %% %2$d = %1$d)
                    CREATE OR REPLACE TABLE joined_%1$d AS
                    SELECT * FROM lineitem JOIN orders ON l_orderkey = o_orderkey WHERE l_orderkey %% %2$d = %1$d
                    ORDER BY l_extendedprice, o_custkey;
                    """.formatted(slot, SLOTS));
        }
        try {
            measure(bench, project.directory());
        } finally {
            project.write("daybreak.yml", settings);
        }
    }

    private static void measure(Bench bench, Path project) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process run =
                bench.process(project, "run", "--bizdate", TpchProject.BIZDATE).start();
        long peakKilobytes = 0;
        long spilled = 0;
        while (!run.waitFor(100, TimeUnit.MILLISECONDS)) {
            peakKilobytes = Math.max(peakKilobytes, peakKilobytes(run));
            spilled = Math.max(spilled, Bench.size(project.resolve(".daybreak/spill")));
        }
        if (run.exitValue() != 0) {
            throw new IllegalStateException(bench.daybreak(project, "status", "--bizdate", TpchProject.BIZDATE));
        }
        bench.report("all four", (System.nanoTime() - start) / 1e9, "s");
        bench.report("peak resident memory of the process", peakKilobytes / 1024.0, "MiB");
        bench.report("peak size of the spill files", spilled / 1024.0 / 1024.0, "MiB");
    }

    private static long peakKilobytes(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
