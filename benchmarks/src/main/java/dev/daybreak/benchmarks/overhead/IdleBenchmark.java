package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Measures the memory and processor time of a server that has run the marketplace example's day and now only waits. It
 * reads {@code /proc}, so it needs Linux.
 */
public final class IdleBenchmark implements Benchmark {
    @Override
    public String name() {
        return "idle";
    }

    @Override
    public String description() {
        return "memory and processor time of serve and its PostgreSQL, after the example's day has run";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Path project = bench.copyExample("marketplace", bench.scratch());
        Process server = bench.process(project, "serve", "--port", "0").start();
        try {
            TimeUnit.SECONDS.sleep(bench.option("settle", 90));
            long postmaster =
                    Long.parseLong(Files.readAllLines(project.resolve(".daybreak/postgres/data/postmaster.pid"))
                            .get(0));
            List<ProcessHandle> postgres = family(ProcessHandle.of(postmaster).orElseThrow());
            List<ProcessHandle> all = Stream.concat(Stream.of(server.toHandle()), postgres.stream())
                    .toList();

            Duration before = processorTime(all);
            double millis = Timing.once(() -> TimeUnit.SECONDS.sleep(bench.option("watch", 60)));
            double share = (double) processorTime(all).minus(before).toMillis() / millis;

            bench.report("memory (PSS), all processes", mebibytes(all), "MiB");
            bench.report("of which PostgreSQL", mebibytes(postgres), "MiB");
            bench.report("processor time", 100 * share, "% of a core");
            System.out.println("  " + lastLine(bench.daybreak(project, "status")));
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static String lastLine(String text) {
        return text.lines().reduce("no instance has run", (earlier, later) -> later);
    }

    private static List<ProcessHandle> family(ProcessHandle parent) {
        return Stream.concat(Stream.of(parent), parent.descendants()).toList();
    }

    private static Duration processorTime(List<ProcessHandle> processes) {
        return processes.stream()
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** The proportional set size, which counts a shared page once however many processes map it. */
    private static double mebibytes(List<ProcessHandle> processes) throws IOException {
        long kibibytes = 0;
        for (ProcessHandle process :
                processes.stream().filter(ProcessHandle::isAlive).toList()) {
            kibibytes += Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
                    .filter(line -> line.startsWith("Pss:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        }
        return kibibytes / 1024.0;
    }
}
