package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks a sample of a table's rows for the drift checks, by a hash of their values. The same rows therefore give the
 * same sample, in whatever order and by whichever engine they were written. Taking the first rows or some row groups
 * would be faster, but the sample would then change with the order.
 */
final class RowSample {
    private static final Dialect SQL = Dialect.DUCKDB;
    private static final int LONGEST_TEXT = 200;

    /** From here on it pays to look for a key, since hashing one column is twice as fast as hashing all. */
    private static final long MANY_ROWS = 500_000;

    private static final int KEYS_TRIED = 3;
    private static final int HASH_BITS = 64;
    private static final Column COUNT = new Column("row count", Primitive.BIGINT);

    /**
     * To test whether the hash picks fairly, the rows are counted in a pick that is this many times the size of the
     * sample.
     */
    private static final int WIDER = 50;

    /** A table whose rows are all there twice is still sampled by hash, which keeps the copies together. */
    private static final double LARGEST_CLUMP = 4;

    private final EngineSession session;
    private final String scan;
    private final long rows;
    private final List<Column> columns;
    private final int size;

    RowSample(EngineSession session, TableFiles files, long rows, List<Column> columns, int size) {
        this.session = session;
        this.scan = DuckDbSql.scan(files);
        this.rows = rows;
        this.columns = columns;
        this.size = size;
    }

    static Rows whole(EngineSession session, TableFiles files, List<Column> columns) {
        return new RowSample(session, files, 0, columns, 0).take();
    }

    /** Numbers and booleans come as they are, and all else as short text. */
    Rows take() {
        if (rows <= size) {
            return fetch("SELECT " + cells() + " FROM " + scan);
        }
        // The last digits of a computed DOUBLE differ between engines, so they must not choose rows.
        List<Column> exact = columns.stream()
                .filter(column -> !column.type().isFloating() && !column.type().isComplex())
                .toList();
        return exact.stream()
                .filter(column -> rows >= MANY_ROWS
                        && (column.type().isInteger() || column.type().isText()))
                .limit(KEYS_TRIED)
                .filter(this::isKey)
                .findFirst()
                .map(key -> fetch("SELECT " + cells() + " FROM " + scan + " WHERE " + picks(List.of(key), share())))
                .or(() -> exact.isEmpty() ? Optional.empty() : byHashOf(exact))
                .orElseGet(this::byCounting);
    }

    private boolean isKey(Column column) {
        String query = "SELECT count(*), count(DISTINCT %1$s) FROM %2$s WHERE %3$s OR %1$s IS NULL"
                .formatted(SQL.quote(column.name()), scan, picks(List.of(column), widerShare()));
        List<@Nullable Object> counts =
                session.query(query, List.of(COUNT, COUNT), 1).values().get(0);
        return Objects.equals(counts.get(0), counts.get(1)) && isFair(counts.get(0), 1);
    }

    /** Empty if so many rows are alike that the hash picks them in large clumps. */
    private Optional<Rows> byHashOf(List<Column> hashed) {
        String query = "SELECT %s, count(*) OVER () FROM %s WHERE %s QUALIFY %s"
                .formatted(cells(), scan, picks(hashed, widerShare()), picks(hashed, share()));
        List<List<@Nullable Object>> picked = session.query(
                        query,
                        Stream.concat(fetchedColumns().stream(), Stream.of(COUNT))
                                .toList(),
                        2 * size)
                .values();
        List<Integer> places = hashed.stream().map(columns::indexOf).toList();
        double clump =
                picked.stream()
                                .collect(groupingBy(row -> Lists.transform(places, row::get), counting()))
                                .values()
                                .stream()
                                .mapToDouble(copies -> (double) copies * copies)
                                .sum()
                        / Math.max(1, picked.size());
        boolean isFair = !picked.isEmpty()
                && picked.size() < 2 * size
                && clump <= LARGEST_CLUMP
                && isFair(picked.get(0).get(columns.size()), clump);
        return isFair
                ? Optional.of(new Rows(columns, Lists.transform(picked, row -> row.subList(0, columns.size())), false))
                : Optional.empty();
    }

    /**
     * For a table in which many rows are alike. Each distinct row is repeated in proportion to its count, and its hash
     * decides whether a fraction is rounded up or down.
     */
    private Rows byCounting() {
        String names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        String settled = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).type().isFloating() ? "TRY_CAST(c" + i + " AS FLOAT)" : "c" + i)
                .collect(joining(", "));
        return fetch("""
                SELECT %1$s FROM (
                    SELECT %1$s, unnest(range(CAST(floor(n * %2$d / %3$d + hash(%4$s) / 2 ^ %5$d) AS BIGINT)))
                    FROM (SELECT %6$s, count(*) FROM %7$s GROUP BY ALL) AS counted (%1$s, n))
                """.formatted(names, size, rows, settled, HASH_BITS, cells(), scan));
    }

    private double share() {
        return (double) size / rows;
    }

    private double widerShare() {
        return Math.min(0.5, WIDER * share());
    }

    private static String picks(List<Column> hashed, double share) {
        BigInteger limit = BigDecimal.valueOf(Math.scalb(share, HASH_BITS)).toBigInteger();
        return hashed.stream()
                .map(column -> SQL.quote(column.name()))
                .collect(joining(", ", "hash(", ") < " + limit + "::UBIGINT"));
    }

    /**
     * Many rows with the same value, as a fault may leave them, are picked all together or not at all. Either puts the
     * count of the wider pick more than four standard deviations off.
     */
    private boolean isFair(@Nullable Object count, double clump) {
        double due = rows * widerShare();
        return count instanceof Long picked && Math.abs(picked - due) <= 4 * Math.sqrt(due * clump);
    }

    /** Without a limit, which would cost DuckDB a millisecond. */
    private Rows fetch(String query) {
        return new Rows(
                columns,
                session.query(query, fetchedColumns(), Integer.MAX_VALUE).values(),
                false);
    }

    private List<Column> fetchedColumns() {
        return columns.stream()
                .map(column -> new Column(column.name(), fetchedAs(column.type())))
                .toList();
    }

    private static DataType fetchedAs(DataType type) {
        if (type instanceof DataType.Decimal) {
            return Primitive.DOUBLE;
        }
        return type.isNumeric() || type == Primitive.BOOLEAN ? type : Primitive.STRING;
    }

    private String cells() {
        return columns.stream().map(RowSample::cell).collect(joining(", "));
    }

    /** The elements of a collection may come in any order, so only their number is read. */
    private static String cell(Column column) {
        String name = SQL.quote(column.name());
        DataType type = column.type();
        if (type instanceof DataType.ArrayType || type instanceof DataType.MapType) {
            return (type instanceof DataType.MapType ? "cardinality(" : "len(") + name + ") || ' items'";
        }
        if (type instanceof DataType.StructType) {
            return "CASE WHEN " + name + " IS NOT NULL THEN 'a struct' END";
        }
        if (type == Primitive.BINARY) {
            return "octet_length(" + name + ") || ' bytes'";
        }
        return type.isText() || type == Primitive.JSON ? "left(" + name + ", " + LONGEST_TEXT + ")" : name;
    }
}
