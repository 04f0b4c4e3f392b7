package dev.daybreak.benchmarks.overhead;

import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.scheduler.state.StateDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.Stream;

/** Whether an instance costs more, in time or in metadata, when thousands came before it. */
public final class LongBackfillBenchmark implements Benchmark {
    private static final LocalDate FIRST_DAY = LocalDate.of(2012, 1, 1);

    private record Cost(double millis, double metadataKib) {}

    @Override
    public String name() {
        return "backfill";
    }

    @Override
    public String description() {
        return "time and Iceberg metadata per instance in a backfill of 3,650 dates, beside one of 365";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int dates = bench.option("dates", 365);
        backfill(bench, "warm-up", dates);
        Cost few = report(bench, dates, backfill(bench, "few", dates));
        Cost many = report(bench, 10 * dates, backfill(bench, "many", 10 * dates));
        bench.report("time per instance, long over short", many.millis() / few.millis(), "times");
        bench.report("metadata per instance, long over short", many.metadataKib() / few.metadataKib(), "times");
    }

    private static Cost report(Bench bench, int dates, Cost cost) {
        bench.report(dates + " dates, time per instance", cost.millis(), "ms");
        bench.report(dates + " dates, metadata per instance", cost.metadataKib(), "KiB");
        return cost;
    }

    @SuppressWarnings("try") // Creating the database is no part of an instance's cost.
    private static Cost backfill(Bench bench, String folder, int dates) throws Exception {
        Path project = new SmallTasks(1, 1).writeProject(bench, folder);
        String last = FIRST_DAY.plusDays(dates - 1).toString();
        try (StateDatabase state = StateDatabase.openEmbedded(project)) {
            double millis = Timing.once(
                    () -> bench.daybreak(project, "backfill", "--from", FIRST_DAY.toString(), "--to", last));
            return new Cost(millis / dates, metadataBytes(project) / 1024.0 / dates);
        }
    }

    private static long metadataBytes(Path project) throws IOException {
        try (Stream<Path> files = Files.walk(project.resolve(".daybreak/warehouse"))) {
            return files.filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".parquet"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
