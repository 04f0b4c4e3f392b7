package dev.daybreak.benchmarks.quality;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybreak.benchmarks.harness.BareDuckDb;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a public data set, which is not part of the project, as the days of a table. */
final class DailyData {
    private DailyData() {}

    /** The option {@code data} is a CSV file or a pattern, and {@code date} DuckDB's SQL for a row's date. */
    static NavigableMap<LocalDate, Rows> read(Bench bench) throws SQLException {
        String files = requireNonNull(bench.options().get("data"), "give data=FILE");
        String date = requireNonNull(bench.options().get("date"), "give date=COLUMN");
        try (BareDuckDb duckDb = new BareDuckDb()) {
            duckDb.run(
                    "CREATE TABLE data AS FROM read_csv(%s, sample_size = -1)".formatted(Dialect.DUCKDB.string(files)));
            List<Column> columns = duckDb.run("DESCRIBE data").stream()
                    .map(row -> new Column(String.valueOf(row.get(0)), typeOf(String.valueOf(row.get(1)))))
                    .toList();
            String cells = columns.stream()
                    .map(column ->
                            Dialect.DUCKDB.quote(column.name()) + (column.type().isNumeric() ? "" : "::VARCHAR"))
                    .collect(joining(", "));
            NavigableMap<LocalDate, Rows> days = new TreeMap<>();
            for (List<@Nullable Object> row :
                    duckDb.run("SELECT CAST(%1$s AS DATE)::VARCHAR, %2$s FROM data WHERE %1$s IS NOT NULL"
                            .formatted(date, cells))) {
                days.computeIfAbsent(
                                LocalDate.parse(String.valueOf(row.get(0))),
                                day -> new Rows(columns, new ArrayList<>(), false))
                        .values()
                        .add(row.subList(1, row.size()));
            }
            return days;
        }
    }

    private static DataType typeOf(String duckDbType) {
        return switch (duckDbType) {
            case "BIGINT" -> DataType.Primitive.BIGINT;
            case "DOUBLE" -> DataType.Primitive.DOUBLE;
            case "BOOLEAN" -> DataType.Primitive.BOOLEAN;
            case "DATE", "TIMESTAMP" -> DataType.Primitive.DATETIME;
            default -> DataType.Primitive.STRING;
        };
    }
}
