package dev.daybreak.benchmarks.harness;

import dev.daybreak.sql.function.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB with its default settings and nothing of Daybreak's. */
public final class BareDuckDb implements AutoCloseable {
    private final Connection connection;

    public BareDuckDb() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
    }

    /** Makes Parquet files known, as a {@code VIEW} of them or as a {@code TABLE} in DuckDB's own storage. */
    public void attach(String kind, String table, Path files) throws SQLException {
        run("CREATE OR REPLACE " + kind + " " + table + " AS FROM read_parquet(" + text(files) + ")");
    }

    /** Keeps the tables from here on in a file, where DuckDB compresses them as it does by default. */
    public void storeIn(Path file) throws SQLException {
        run("ATTACH " + text(file) + " AS own; USE own");
    }

    /** @param layout options of DuckDB's Parquet writer */
    public void export(String table, Path target, String layout) throws SQLException {
        run("COPY " + table + " TO " + text(target) + " (FORMAT parquet, " + layout + ")");
    }

    /** Runs statements, and returns the last one's rows. */
    public List<List<@Nullable Object>> run(String sql) throws SQLException {
        List<List<@Nullable Object>> values = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                int columns = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    List<@Nullable Object> row = new ArrayList<>();
                    for (int column = 1; column <= columns; column++) {
                        row.add(rows.getObject(column));
                    }
                    values.add(row);
                }
            }
        }
        return values;
    }

    private static String text(Path path) {
        return Dialect.DUCKDB.string(path.toString());
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
