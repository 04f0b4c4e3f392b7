package dev.daybreak.benchmarks.tpch;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.engine.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The measurements by which the warehouse's codec, row-group size and file size are chosen. */
public final class ParquetBenchmark implements Benchmark {
    private static final int WRITES = 3;

    /** The warehouse's layout, then each with one thing changed. */
    private static final List<String> LAYOUTS = List.of(
            "PARQUET_VERSION v2",
            "PARQUET_VERSION v1",
            "PARQUET_VERSION v2, COMPRESSION lz4_raw",
            "PARQUET_VERSION v2, COMPRESSION zstd",
            "PARQUET_VERSION v2, COMPRESSION uncompressed",
            "PARQUET_VERSION v2, ROW_GROUP_SIZE 30720",
            "PARQUET_VERSION v2, ROW_GROUP_SIZE 491520",
            "PARQUET_VERSION v2, FILE_SIZE_BYTES '4MB'",
            "PARQUET_VERSION v2, FILE_SIZE_BYTES '64MB'");

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public String description() {
        return "bare DuckDB writes and queries TPC-H's three large tables in each Parquet layout (scale=1, rounds=7)";
    }

    @Override
    public void run(Bench bench) throws Exception {
        TpchData data = new TpchData(TpchData.scale(bench), false);
        data.generate();
        try (BareDuckDb duckDb = new BareDuckDb()) {
            duckDb.run("SET enable_external_file_cache = false");
            for (String table : TpchData.QUERY_3_TABLES) {
                duckDb.attach("TABLE", table, data.folder().resolve(table + "/*.parquet"));
            }
            double[] written = inTurns(WRITES, layout -> () -> write(duckDb, layout, folder(bench, layout)));
            List<double[]> read = new ArrayList<>();
            for (String query : List.of(TpchData.query(1), TpchData.query(3), "FROM lineitem WHERE l_orderkey = 32")) {
                read.add(inTurns(
                        bench.option("rounds", 7), layout -> () -> duckDb.run("USE " + schema(layout) + ";" + query)));
            }
            for (int i = 0; i < LAYOUTS.size(); i++) {
                String times = String.format(
                        Locale.ROOT,
                        "%-45s write %5.0f, Q1 %3.0f, Q3 %3.0f, one order %3.0f ms",
                        LAYOUTS.get(i),
                        written[i],
                        read.get(0)[i],
                        read.get(1)[i],
                        read.get(2)[i]);
                bench.report(times, Bench.size(folder(bench, i)) / 1e6, "MB");
            }
        }
    }

    /** The median time of some work in each layout. */
    private static double[] inTurns(int rounds, IntFunction<Timing.Work> work) throws Exception {
        return Timing.medians(
                rounds, IntStream.range(0, LAYOUTS.size()).mapToObj(work).toArray(Timing.Work[]::new));
    }

    private static void write(BareDuckDb duckDb, int layout, Path folder) throws SQLException {
        Disk.delete(folder);
        Disk.createFolder(folder);
        duckDb.run("CREATE SCHEMA IF NOT EXISTS " + schema(layout));
        for (String table : TpchData.QUERY_3_TABLES) {
            Path target = folder.resolve(table);
            duckDb.export(table, target, LAYOUTS.get(layout));
            duckDb.attach(
                    "VIEW", schema(layout) + "." + table, Files.isDirectory(target) ? target.resolve("*") : target);
        }
    }

    private static Path folder(Bench bench, int layout) {
        return bench.scratch().resolve(schema(layout));
    }

    private static String schema(int layout) {
        return "layout_" + layout;
    }
}
