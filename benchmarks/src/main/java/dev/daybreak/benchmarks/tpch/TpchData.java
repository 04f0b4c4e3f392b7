package dev.daybreak.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.sql.function.Dialect;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * The rows of TPC-H's own generator as Parquet files. They are generated once, and kept in {@code ~/.cache/daybreak}.
 *
 * @param scale TPC-H's scale factor
 * @param query3Only whether to leave out the columns that query 3 does not read, which cost it nothing in Parquet
 */
public record TpchData(double scale, boolean query3Only) {
    static final List<String> QUERY_3_TABLES = List.of("customer", "orders", "lineitem");

    private static final int PARTS_AT_SCALE_1 = 4;
    private static final Set<String> QUERY_3_COLUMNS = Set.of(
            "c_custkey",
            "c_mktsegment",
            "o_orderkey",
            "o_custkey",
            "o_orderdate",
            "o_shippriority",
            "l_orderkey",
            "l_extendedprice",
            "l_discount",
            "l_shipdate");

    static double scale(Bench bench) {
        return Double.parseDouble(bench.options().getOrDefault("scale", "1"));
    }

    /** One of the 22 queries. */
    static String query(int number) throws IOException {
        return Resources.toString(Resources.getResource(TpchTable.class, "queries/q" + number + ".sql"), UTF_8);
    }

    public List<TpchTable<?>> tables() {
        return TpchTable.getTables().stream()
                .filter(table -> !columns(table).isEmpty())
                .toList();
    }

    /** Holds a folder of files for each table. */
    public Path folder() {
        String name = "scale-" + scale + (query3Only ? "-query3" : "");
        return Path.of(System.getProperty("user.home"), ".cache", "daybreak", "tpch", name);
    }

    /** Generates the files that are missing. */
    public void generate() throws IOException, SQLException {
        for (TpchTable<?> table : tables()) {
            boolean fixedSize = table.equals(TpchTable.NATION) || table.equals(TpchTable.REGION);
            int parts = fixedSize ? 1 : (int) Math.ceil(scale * PARTS_AT_SCALE_1);
            Path tableFolder = Files.createDirectories(folder().resolve(table.getTableName()));
            for (int part = 1; part <= parts; part++) {
                Path file = tableFolder.resolve(String.format(Locale.ROOT, "%04d.parquet", part));
                if (Files.notExists(file)) {
                    Path draft = tableFolder.resolve(part + ".draft");
                    write(table, part, parts, draft);
                    Files.move(draft, file);
                }
            }
        }
    }

    /** The script of a task that creates a table and loads it. */
    String loadScript(TpchTable<?> table) {
        return """
                CREATE TABLE IF NOT EXISTS %1$s (%2$s);
                LOAD OVERWRITE TABLE %1$s FROM LOCATION '%3$s/%1$s/*.parquet';
                """.formatted(
                table.getTableName(), list(table, column -> column.getColumnName() + " " + type(column)), folder());
    }

    private <E extends TpchEntity> void write(TpchTable<E> table, int part, int parts, Path file) throws SQLException {
        List<TpchColumn<E>> columns = columns(table);
        try (DuckDBConnection duckDb =
                        DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
                Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "CREATE TABLE raw (" + list(table, column -> column.getColumnName() + " " + rawType(column)) + ")");
            try (DuckDBAppender appender = duckDb.createAppender("raw")) {
                for (E row : table.createGenerator(scale, part, parts)) {
                    appender.beginRow();
                    for (TpchColumn<E> column : columns) {
                        append(appender, column, row);
                    }
                    appender.endRow();
                }
            }
            String values =
                    list(table, column -> "CAST(%1$s AS %2$s) AS %1$s".formatted(column.getColumnName(), type(column)));
            statement.execute("COPY (SELECT " + values + " FROM raw) TO " + Dialect.DUCKDB.string(file.toString())
                    + " (FORMAT parquet)");
        }
    }

    private static <E extends TpchEntity> DuckDBAppender append(DuckDBAppender appender, TpchColumn<E> column, E row)
            throws SQLException {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> appender.append(column.getIdentifier(row));
            case INTEGER -> appender.append((long) column.getInteger(row));
            case DOUBLE -> appender.append(column.getDouble(row));
            case DATE -> appender.appendEpochDays(column.getDate(row));
            case VARCHAR -> appender.append(column.getString(row));
        };
    }

    private <E extends TpchEntity> List<TpchColumn<E>> columns(TpchTable<E> table) {
        return table.getColumns().stream()
                .filter(column -> !query3Only || QUERY_3_COLUMNS.contains(column.getColumnName()))
                .toList();
    }

    private String list(TpchTable<?> table, Function<TpchColumn<?>, String> text) {
        return columns(table).stream().map(text).collect(joining(", "));
    }

    /** The generator gives money as doubles. */
    private static String rawType(TpchColumn<?> column) {
        return type(column).startsWith("DECIMAL") ? "DOUBLE" : type(column);
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15,2)";
            case DATE -> "DATE";
            case VARCHAR -> "STRING";
        };
    }
}
