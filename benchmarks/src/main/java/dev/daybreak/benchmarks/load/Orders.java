package dev.daybreak.benchmarks.load;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.PeakMemory;
import dev.daybreak.benchmarks.harness.Timing;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** A project that loads generated orders of ten columns, about 110 bytes each as CSV. */
record Orders(Bench bench) {
    private static final String BIZDATE = "20221001";

    private static final List<Column> COLUMNS = List.of(
            new Column("id", Primitive.BIGINT),
            new Column("customer", Primitive.BIGINT),
            new Column("sku", Primitive.STRING),
            new Column("quantity", Primitive.INT),
            new Column("amount", new DataType.Decimal(12, 2)),
            new Column("discount", Primitive.DOUBLE),
            new Column("due", Primitive.DATE),
            new Column("created_at", Primitive.TIMESTAMP),
            new Column("status", Primitive.STRING),
            new Column("note", Primitive.STRING));

    private static final String ROWS = """
            SELECT i, hash(i) % 100000, 'SKU-' || hash(i + 1) % 50000, hash(i + 2) % 9 + 1,
                   (hash(i + 3) % 100000 / 100)::DECIMAL(12, 2), CASE WHEN i % 10 > 0 THEN hash(i + 4) % 1000 / 1000 END,
                   DATE '2022-01-01' + (hash(i) % 365)::INT, TIMESTAMP '2022-01-01' + to_seconds(hash(i) % 31000000),
                   ['paid', 'sent', 'returned'][i % 3 + 1], 'ring, then ' || md5(i::VARCHAR)[:16]
            FROM range(?) t(i)""";

    /** Each column as the format puts it, given its name and its type as Daybreak spells it. */
    static String columns(BiFunction<String, DataType, String> format) {
        return COLUMNS.stream()
                .map(column -> format.apply(column.name(), column.type()))
                .collect(joining(", "));
    }

    Path writeCsv(BareDuckDb duckDb, int rows) throws SQLException {
        Path file = bench.scratch().resolve("orders.csv");
        duckDb.run("COPY (FROM (%s) t(%s)) TO %s"
                .formatted(
                        ROWS.replace("?", Integer.toString(rows)),
                        columns((name, type) -> name),
                        DUCKDB.string(file.toString())));
        return file;
    }

    void writeTask(String source) throws IOException {
        bench.write(
                "tasks/orders.sql",
                "CREATE TABLE IF NOT EXISTS orders (%s); LOAD OVERWRITE TABLE orders FROM %s;"
                        .formatted(columns((name, type) -> name + " " + type), source));
    }

    /** The whole command in this JVM: the load, the default check, and the durable publish. */
    void load() {
        bench.daybreak(bench.scratch(), "run", "--bizdate", BIZDATE);
    }

    void reportMemory(int rows) throws IOException, InterruptedException {
        Process run =
                bench.process(bench.scratch(), "run", "--bizdate", BIZDATE).start();
        double memory = PeakMemory.mebibytesOf(run);
        if (run.exitValue() != 0) {
            throw new IllegalStateException(bench.daybreak(bench.scratch(), "status"));
        }
        bench.report(String.format(Locale.ROOT, "peak memory of a new process, %,d rows", rows), memory, "MiB");
    }

    /** Times {@link #load} in turns with another program's work. */
    void reportTimeBeside(String peer, Timing.Work work) throws Exception {
        // The first command in this JVM would count the loading of its classes.
        bench.daybreak(bench.scratch(), "sql", "CREATE TABLE IF NOT EXISTS warm AS SELECT 1 AS n");
        double[] millis = Timing.medians(bench.option("rounds", 3), this::load, work);
        bench.report("Daybreak", millis[0] / 1000, "s");
        bench.report(peer, millis[1] / 1000, "s");
        bench.report("ratio", millis[0] / millis[1], "x");
    }
}
