package dev.daybreak.benchmarks.load;

import static dev.daybreak.sql.function.Dialect.DUCKDB;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.scheduler.state.StateAddress;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.IOException;

/**
 * Times a load from PostgreSQL, beside {@code psql} copying the rows to a file. The source is a database in the
 * project's own server. It needs {@code psql} on the path.
 */
public final class PostgresLoadBenchmark implements Benchmark {
    private static final String QUERY = "select * from orders where id < ";

    @Override
    public String name() {
        return "load-pg";
    }

    @Override
    public String description() {
        return "a task that loads rows=5000000 from PostgreSQL, beside psql's \\copy of them to a file";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.option("rows", 5_000_000);
        Orders orders = new Orders(bench);
        try (StateDatabase state = StateDatabase.openEmbedded(bench.scratch());
                BareDuckDb duckDb = new BareDuckDb()) {
            StateAddress server = state.address();
            psql(server, "CREATE DATABASE shop");
            StateAddress shop =
                    new StateAddress(server.url().replaceFirst("/[^/]*$", "/shop"), server.user(), server.password());
            psql(
                    shop,
                    "CREATE UNLOGGED TABLE orders (" + Orders.columns((name, type) -> name + " " + postgresType(type))
                            + ")");
            psql(shop, "\\copy orders FROM '" + orders.writeCsv(duckDb, rows) + "' (FORMAT csv, HEADER)");
            psql(shop, "VACUUM ANALYZE orders");
            bench.write(
                    "daybreak.yml",
                    "connections: {shop: {url: '%s', user: '%s', password: '%s'}}"
                            .formatted(shop.url(), shop.user(), shop.password()));
            for (int count : new int[] {rows / 10, rows}) {
                orders.writeTask("CONNECTION shop QUERY '" + QUERY + count + "'");
                orders.reportMemory(count);
            }
            String copy = "\\copy (" + QUERY + rows + ") TO '" + bench.scratch().resolve("psql.csv") + "' (FORMAT csv)";
            orders.reportTimeBeside("psql \\copy", () -> psql(shop, copy));
        }
    }

    private static String postgresType(DataType type) {
        return type == Primitive.DOUBLE ? "float8" : DUCKDB.typeName(type);
    }

    private static void psql(StateAddress database, String command) throws IOException, InterruptedException {
        String uri = database.url().replaceFirst("^jdbc:", "").replaceFirst("\\?.*", "");
        ProcessBuilder psql =
                new ProcessBuilder("psql", "--no-psqlrc", "--quiet", "--command", command, uri).inheritIO();
        psql.environment().put("PGUSER", database.user());
        psql.environment().put("PGPASSWORD", database.password());
        if (psql.start().waitFor() != 0) {
            throw new IllegalStateException("psql failed: " + command);
        }
    }
}
