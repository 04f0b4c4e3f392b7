package dev.daybreak.benchmarks.load;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.engine.Disk;
import dev.daybreak.scheduler.state.StateDatabase;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Times a task that loads a CSV file, beside bare DuckDB turning the same file into Parquet. DuckDB has the easier job:
 * it is told the types, checks no value and syncs nothing.
 */
public final class CsvLoadBenchmark implements Benchmark {
    @Override
    public String name() {
        return "load-csv";
    }

    @Override
    public String description() {
        return "a task that loads a CSV file of rows=10000000, beside DuckDB turning it into Parquet";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.option("rows", 10_000_000);
        Orders orders = new Orders(bench);
        orders.writeTask("LOCATION 'orders.csv'");
        // Held open, so that no command spends time on starting it.
        try (StateDatabase unused = StateDatabase.openEmbedded(bench.scratch());
                BareDuckDb duckDb = new BareDuckDb()) {
            orders.writeCsv(duckDb, rows / 10);
            orders.reportMemory(rows / 10);
            Path file = orders.writeCsv(duckDb, rows);
            Disk.sync(file);
            orders.reportMemory(rows);
            bench.report("file", Files.size(file) / 1e6, "MB");
            String copy = "COPY (FROM read_csv(%s, header = true, auto_detect = false, columns = {%s})) TO %s"
                    .formatted(
                            DUCKDB.string(file.toString()),
                            Orders.columns((name, type) -> name + ": '" + DUCKDB.typeName(type) + "'"),
                            DUCKDB.string(
                                    bench.scratch().resolve("bare.parquet").toString()));
            orders.reportTimeBeside("bare DuckDB", () -> duckDb.run(copy));
        }
    }
}
