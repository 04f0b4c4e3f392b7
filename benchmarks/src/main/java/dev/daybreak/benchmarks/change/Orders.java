package dev.daybreak.benchmarks.change;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Generated orders in a Parquet file, and the task that loads them. */
final class Orders {
    static final String BIZDATE = "20221001";
    static final String COLUMNS = "id BIGINT, shop STRING, status STRING, quantity BIGINT, amount DOUBLE, note STRING";

    private Orders() {}

    /** @param amount DuckDB's expression for an order's amount, from its number {@code i} */
    static Path write(Bench bench, String project, String table, String numbers, String amount)
            throws IOException, SQLException {
        bench.write(project + "/tasks/" + table + ".sql", """
                --@check=unique(id)
                CREATE TABLE IF NOT EXISTS %1$s (%2$s) PARTITIONED BY (ds STRING);
                LOAD OVERWRITE TABLE %1$s PARTITION (ds = '${bizdate}') FROM LOCATION '%1$s.parquet';
                """.formatted(table, COLUMNS));
        Path directory = bench.scratch().resolve(project);
        try (BareDuckDb duckDb = new BareDuckDb()) {
            duckDb.run("""
                    CREATE VIEW orders AS
                    SELECT i AS id, 'shop ' || hash(i) %% 5000 AS shop, ['paid', 'sent', 'refunded'][i %% 3 + 1] AS status,
                        i %% 7 AS quantity, (%s)::DOUBLE AS amount, if(i %% 10 = 0, NULL, 'note ' || hash(i, 1) %% 100000) AS note
                    FROM %s AS numbers(i)""".formatted(amount, numbers));
            duckDb.export("orders", directory.resolve(table + ".parquet"), "COMPRESSION zstd");
        }
        return directory;
    }
}
