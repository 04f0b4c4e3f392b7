package dev.daybreak.engine.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.diff.TableDiff.Sample;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over the pairs of a {@link RowPairs} has counted.
 *
 * @param pairs those with a row of each side, equal or not
 * @param changedIn for each shared column, the pairs that differ in it
 * @param unbalanced for each shared column, whether the added rows have other values in it than the removed ones
 */
record Tally(
        long added,
        long removed,
        long changed,
        long rounding,
        long pairs,
        List<Long> changedIn,
        List<Boolean> unbalanced,
        List<Sample> samples) {
    private static final String PAIRED = "b IS NOT NULL AND a IS NOT NULL";
    private static final List<String> KINDS = List.of("is_changed", "b IS NULL", "a IS NULL");

    static Tally of(long added, long removed, int columns) {
        return new Tally(
                added,
                removed,
                0,
                0,
                0,
                Collections.nCopies(columns, 0L),
                Collections.nCopies(columns, false),
                List.of());
    }

    /**
     * @param key none if no rows are paired. It orders the rows, of which the first few of each kind are the samples.
     * @param changes samples of changed rows, if enough are known; collecting them is slow where most rows have changed
     */
    static Tally of(
            String pairs,
            List<SharedColumn> columns,
            List<SharedColumn> key,
            DiffOptions options,
            List<Sample> changes,
            EngineSession session) {
        String rank =
                (key.isEmpty() ? columns : key).stream().map(Tally::eitherSide).collect(joining(", "));
        String sample =
                "struct_pack(b, a, flags := %s)".formatted(list(columns.stream().map(Tally::flag)));
        int most = Math.max(1, options.samples());
        String inexact = columns.stream()
                .filter(SharedColumn::hasFloats)
                .map(column -> " OR NOT " + column.equalIn("b", "a", 0))
                .collect(joining("", "(FALSE", ")"));
        Stream<String> totals = Stream.of(
                counted("b IS NULL"),
                counted("a IS NULL"),
                counted("is_changed"),
                counted(PAIRED + " AND NOT is_changed AND " + inexact) + " + (SELECT n FROM cancelled)",
                counted(PAIRED));
        String items = Stream.of(
                        totals,
                        columns.stream().map(column -> counted(flag(column))),
                        columns.stream().map(column -> key.isEmpty() ? isUnbalanced(column) : "FALSE"),
                        KINDS.stream()
                                .skip(changes.isEmpty() ? 0 : 1)
                                .map(kind ->
                                        "arg_min(%s, row(%s), %s) FILTER (%s)".formatted(sample, rank, most, kind)))
                .map(Tally::list)
                .collect(joining(", "));
        String flags = columns.stream()
                .map(column -> "%s AND NOT (%s) AS %s"
                        .formatted(PAIRED, column.equalIn("b", "a", options.tolerance()), flag(column)))
                .collect(joining(", "));
        String sql = "%s SELECT %s FROM (SELECT *, %s AS is_changed FROM (SELECT *, %s FROM pairs))"
                .formatted(pairs, items, columns.stream().map(Tally::flag).collect(joining(" OR ")), flags);
        List<Column> result = List.of(
                new Column("totals", new DataType.ArrayType(Primitive.BIGINT)),
                new Column("changed_in", new DataType.ArrayType(Primitive.BIGINT)),
                new Column("unbalanced", new DataType.ArrayType(Primitive.BOOLEAN)),
                new Column("samples", new DataType.ArrayType(new DataType.ArrayType(sampleType(columns)))));
        return read(session.query(sql, result, 1).values().get(0), columns, changes);
    }

    private static Tally read(List<@Nullable Object> row, List<SharedColumn> columns, List<Sample> changes) {
        List<Long> totals = elements(row.get(0), Long.class);
        Stream<Sample> samples = elements(row.get(3), List.class).stream()
                .flatMap(ofOneKind -> elements(ofOneKind, Map.class).stream())
                .map(sample -> sample(sample, columns));
        return new Tally(
                totals.get(0),
                totals.get(1),
                totals.get(2),
                totals.get(3),
                totals.get(4),
                elements(row.get(1), Long.class),
                elements(row.get(2), Boolean.class),
                Stream.concat(changes.stream(), samples).toList());
    }

    private static <T> List<T> elements(@Nullable Object list, Class<T> type) {
        return ((List<?>) requireNonNull(list))
                .stream().filter(Objects::nonNull).map(type::cast).toList();
    }

    private static Sample sample(Map<?, ?> found, List<SharedColumn> columns) {
        return new Sample(
                named(found.get("b"), columns),
                named(found.get("a"), columns),
                chosen(columns, elements(found.get("flags"), Boolean.class)));
    }

    static List<String> chosen(List<SharedColumn> columns, List<Boolean> flags) {
        return IntStream.range(0, columns.size())
                .filter(flags::get)
                .mapToObj(i -> columns.get(i).name())
                .toList();
    }

    private static Map<String, @Nullable Object> named(@Nullable Object row, List<SharedColumn> columns) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (row instanceof Map<?, ?> byAlias) {
            columns.forEach(column -> values.put(column.name(), byAlias.get(column.alias())));
        }
        return values;
    }

    private static DataType sampleType(List<SharedColumn> columns) {
        DataType row = new DataType.StructType(columns.stream()
                .map(column -> new DataType.Field(column.alias(), column.type()))
                .toList());
        return new DataType.StructType(List.of(
                new DataType.Field("b", row),
                new DataType.Field("a", row),
                new DataType.Field("flags", new DataType.ArrayType(Primitive.BOOLEAN))));
    }

    private static String counted(String condition) {
        return "coalesce(sum(weight * CAST(" + condition + " AS INTEGER)), 0)";
    }

    /** Equal values have equal hashes, so sums that differ prove that the values do. */
    private static String isUnbalanced(SharedColumn column) {
        String value = column.hasFloats() ? Values.coarse(eitherSide(column), column.type()) : eitherSide(column);
        return "coalesce(sum(CAST(hash(%s) >> 33 AS BIGINT) * CASE WHEN a IS NULL THEN -weight ELSE weight END), 0) <> 0"
                .formatted(value);
    }

    private static String eitherSide(SharedColumn column) {
        return "coalesce(a.%1$s, b.%1$s)".formatted(column.alias());
    }

    private static String flag(SharedColumn column) {
        return "d" + column.alias();
    }

    private static String list(Stream<String> items) {
        return items.collect(joining(", ", "[", "]"));
    }
}
