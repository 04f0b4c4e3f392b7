package dev.daybreak.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.sql.SQLException;
import java.util.Set;

/**
 * A table in DuckDB's memory that holds some columns of a scan's rows, in their order. It is not compressed, because that
 * would about treble the time to make it.
 *
 * @param number tells it from all other copies
 * @param bytes about how much memory it takes
 */
record TableCopy(long number, Set<FileColumn> columns, long bytes) {
    /** DuckDB's blocks are not filled to the brim, and it also notes which values are NULL. */
    private static final double OVERHEAD = 1.2;

    /** Whether the columns have types that can be measured, and would fit even before their texts are counted. */
    static boolean mayFit(TableFiles table, Set<FileColumn> columns, long mostBytes) {
        return !columns.isEmpty()
                && columns.stream().map(FileColumn::type).allMatch(TableCopy::isMeasurable)
                && bytesWithoutTexts(table, columns) * OVERHEAD <= mostBytes;
    }

    /** Reads the texts to measure them, since a file's size says little about values that it stores as codes. */
    static long bytesFor(TableFiles table, Set<FileColumn> columns, Runner runner) throws SQLException {
        long bytes = bytesWithoutTexts(table, columns);
        String lengths = columns.stream()
                .filter(column -> column.type().isText())
                .map(column -> "coalesce(sum(strlen(" + Dialect.DUCKDB.quote(column.name()) + ")), 0)")
                .collect(joining(" + "));
        if (!lengths.isEmpty()) {
            Result total = runner.run("SELECT " + lengths + " FROM " + DuckDbSql.scan(table));
            bytes += ((Number) requireNonNull(total.rows().get(0).get(0))).longValue();
        }
        return (long) (bytes * OVERHEAD);
    }

    /** Its name in SQL. */
    String name() {
        return Dialect.DUCKDB.quote("copy#" + number);
    }

    void fill(TableFiles table, Runner runner) throws SQLException {
        String names = table.columns().stream()
                .filter(columns::contains)
                .map(column -> Dialect.DUCKDB.quote(column.name()))
                .collect(joining(", "));
        runner.run("CREATE TABLE " + name() + " AS SELECT " + names + " FROM " + DuckDbSql.scan(table));
    }

    void drop(Runner runner) throws SQLException {
        runner.run("DROP TABLE IF EXISTS " + name());
    }

    private static boolean isMeasurable(DataType type) {
        return type.isText() || type.isNumeric() || type.isTemporal() || type == Primitive.BOOLEAN;
    }

    private static long bytesWithoutTexts(TableFiles table, Set<FileColumn> columns) {
        return table.knownRows()
                * columns.stream().mapToLong(column -> width(column.type())).sum();
    }

    private static int width(DataType type) {
        if (type instanceof DataType.Decimal decimal && decimal.precision() > 18) {
            return 2 * Long.BYTES;
        }
        return type == Primitive.DATE || type == Primitive.INT ? Integer.BYTES : Long.BYTES;
    }
}
