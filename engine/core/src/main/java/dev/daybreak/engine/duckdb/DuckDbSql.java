package dev.daybreak.engine.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The SQL by which DuckDB reads and writes the warehouse's Parquet files. */
public final class DuckDbSql {
    /** The rows of a staged file that are encoded together, and that one thread reads. */
    public static final int ROW_GROUP = 122_880;

    private static final Dialect DIALECT = Dialect.DUCKDB;
    private static final int LONGEST_LIST = 20;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private DuckDbSql() {}

    /** The columns' names, quoted and separated by commas. */
    public static String names(List<Column> columns) {
        return columns.stream().map(column -> DIALECT.quote(column.name())).collect(joining(", "));
    }

    public static String scan(TableFiles table) {
        return scan(table, Map.of());
    }

    /** @param distinctCounts about how many different values some of the columns have, for planning joins */
    static String scan(TableFiles table, Map<FileColumn, Long> distinctCounts) {
        if (table.files().isEmpty()) {
            return table.columns().stream()
                    .map(column ->
                            "CAST(NULL AS " + DIALECT.typeName(column.type()) + ") AS " + DIALECT.quote(column.name()))
                    .collect(joining(", ", "(SELECT ", " WHERE FALSE)"));
        }
        String statistics = statistics(table, distinctCounts);
        if (table.uniform()) {
            // Matching by id costs about 2 ms a scan.
            return readParquet(table.files(), statistics);
        }
        String schema = table.columns().stream()
                .map(column -> column.id() + ": {name: " + DIALECT.string(column.name()) + ", type: "
                        + DIALECT.string(DIALECT.typeName(column.type())) + ", default_value: NULL}")
                .collect(joining(", "));
        return readParquet(table.files(), statistics + ", schema = MAP {" + schema + "}");
    }

    /** The rows of exactly these files, with no column made from the names of their folders. */
    public static String readParquet(List<Path> files) {
        return readParquet(files, "");
    }

    /** @param options more arguments of the reader, each after a comma */
    static String readParquet(List<Path> files, String options) {
        return "read_parquet(" + list(Lists.transform(files, DuckDbSql::asPattern)) + ", hive_partitioning = false"
                + options + ")";
    }

    /**
     * DuckDB's parser takes 10 KB of memory for each element of a list, so many paths go in as one text. Two slashes
     * part them, since a file's path never has two in a row and never ends with one.
     */
    static String list(List<String> paths) {
        return paths.size() <= LONGEST_LIST
                ? paths.stream().map(DIALECT::string).collect(joining(", ", "[", "]"))
                : "string_split(" + DIALECT.string(String.join("//", paths)) + ", '//')";
    }

    /** One file, as the argument of any of DuckDB's readers. */
    public static String toRead(Path file) {
        return DIALECT.string(asPattern(file));
    }

    /** DuckDB's readers take each path for a pattern. This one matches only the path itself. */
    static String asPattern(Path path) {
        return WILDCARD.matcher(path.toAbsolutePath().toString()).replaceAll("[$0]");
    }

    /** Left to itself, DuckDB takes every file of a scan to have as many rows as the first. */
    private static String statistics(TableFiles table, Map<FileColumn, Long> distinctCounts) {
        if (distinctCounts.isEmpty()) {
            return "";
        }
        return table.columns().stream()
                .filter(distinctCounts::containsKey)
                .map(column -> DIALECT.string(DIALECT.quote(column.name())) + ": MAP {'distinct_count': '"
                        + distinctCounts.get(column) + "'}")
                .collect(joining(
                        ", ", ", explicit_cardinality = " + table.knownRows() + ", column_statistics = MAP {", "}"));
    }

    /** A query that decodes every value, and gives for each file its place, its number of rows and a digest, in order. */
    public static String readingWhole(List<Path> files) {
        return IntStream.range(0, files.size())
                .mapToObj(i ->
                        "SELECT " + i + ", count(*), max(hash(*COLUMNS(*))) FROM " + readParquet(List.of(files.get(i))))
                .collect(joining(" UNION ALL ", "", " ORDER BY 1"));
    }

    /**
     * The same rows in the same order, for a COPY that is to write each row before it reads many more. DuckDB has no
     * option for that. But its threads cannot share an ordered COPY if one of the sources, such as the empty one that
     * is added here, does not number its batches.
     */
    public static String onOneThread(String query, int columns) {
        return "(%s\n) UNION ALL SELECT %s FROM duckdb_schemas() WHERE schema_name = ''"
                .formatted(query, String.join(", ", Collections.nCopies(columns, "NULL")));
    }

    /** Writes a query's rows into one file. */
    static String copy(String query, StageTarget target, boolean keepOrder) {
        String order = order(target);
        String anyOrder = keepOrder || !order.isEmpty() ? "" : ", PRESERVE_ORDER false";
        return "COPY (" + cast(query, target) + (order.isEmpty() ? "" : " ORDER BY " + order) + ") TO "
                + path(target.folder().resolve("data.parquet")) + " (" + options(target) + anyOrder + ")";
    }

    /**
     * Writes rows that have the target's columns into separate files for each value of some columns. The files are not
     * named after those values, which may be too long for that.
     *
     * @param kept whether the files keep the columns that they are split by
     */
    static String copySplit(String rows, StageTarget target, Path folder, String by, boolean kept) {
        String order = order(target);
        return "COPY (" + rows + ") TO " + path(folder) + " (" + options(target) + ", PARTITION_BY (" + by
                + "), WRITE_PARTITION_COLUMNS " + kept + ", HIVE_FILE_PATTERN false, FILENAME_PATTERN '{uuid}'"
                + (order.isEmpty() ? "" : ", ORDER_BY (" + order + ")") + ")";
    }

    /** Every column is cast, because DuckDB widens some results to types that other readers of the table refuse. */
    static String cast(String query, StageTarget target) {
        return cast(
                query,
                target.columns().stream()
                        .map(column -> new Column(column.name(), column.type()))
                        .toList());
    }

    /** A query's columns, by position, with these names and types. */
    static String cast(String query, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> "CAST(#" + (i + 1) + " AS "
                        + DIALECT.typeName(columns.get(i).type()) + ") AS "
                        + DIALECT.quote(columns.get(i).name()))
                .collect(joining(", ", "SELECT ", " FROM (" + query + "\n)"));
    }

    private static String order(StageTarget target) {
        return target.sortedBy().stream()
                .map(key -> DIALECT.quote(key.name()) + (key.descending() ? " DESC NULLS LAST" : " NULLS FIRST"))
                .collect(joining(", "));
    }

    private static String options(StageTarget target) {
        return "FORMAT parquet, %s, RETURN_STATS, FIELD_IDS {%s}"
                .formatted(layout(target.columns()), fieldIds(target.columns()));
    }

    /**
     * As {@code benchmarks/run parquet} finds best. Version 2 brings delta encodings, but for floating-point numbers it
     * also brings one that Spark cannot read.
     */
    private static String layout(List<FileColumn> columns) {
        return "COMPRESSION snappy, ROW_GROUP_SIZE " + ROW_GROUP + ", PARQUET_VERSION "
                + (hasFloatingPoint(columns) ? "v1" : "v2");
    }

    private static boolean hasFloatingPoint(List<FileColumn> columns) {
        return columns.stream()
                .anyMatch(column -> column.type() == Primitive.FLOAT
                        || column.type() == Primitive.DOUBLE
                        || hasFloatingPoint(column.parts()));
    }

    private static String path(Path path) {
        return DIALECT.string(path.toAbsolutePath().toString());
    }

    private static String fieldIds(List<FileColumn> columns) {
        return columns.stream()
                .map(column -> DIALECT.string(column.name()) + ": "
                        + (column.type().isComplex()
                                ? "{__duckdb_field_id: " + column.id() + ", " + fieldIds(column.parts()) + "}"
                                : column.id()))
                .collect(joining(", "));
    }
}
