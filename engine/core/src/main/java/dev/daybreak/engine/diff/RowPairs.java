package dev.daybreak.engine.diff;

import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes the SQL that pairs each row before a change with its counterpart after it. Each query defines {@code pairs},
 * which has a row for every pair and for every row without a partner; equal rows may be left out. There, the struct
 * {@code b} is the row before, {@code a} is the row after, and {@code weight} says how often the pair occurs. Each
 * query also defines {@code cancelled}, the number of pairs that were left out because they differ only by rounding.
 */
record RowPairs(Sides sides, List<SharedColumn> columns, double tolerance) {
    static final int ROWS_SAMPLED = 100_000;

    /**
     * A query that looks for a repeated key in a sample of the first side. If it finds none, keys do not repeat so
     * often that {@link #byUniqueKey} would multiply the rows.
     */
    String seemsUniqueBefore(List<SharedColumn> key) {
        double percent =
                100.0 * ROWS_SAMPLED / Math.max(ROWS_SAMPLED, sides.before().count());
        return String.format(
                Locale.ROOT,
                "SELECT count(*) = count(DISTINCT hash(%s)) FROM (%s) USING SAMPLE %f PERCENT (bernoulli, 1)",
                aliases(key),
                before(),
                percent);
    }

    /** One join, which leaves out no row. It is right if no row finds two partners. */
    String byUniqueKey(List<SharedColumn> key) {
        return byUniqueKey(key, "");
    }

    /** The same for the first rows of each side. Only its pairs mean anything, since a partner may come later. */
    String firstByUniqueKey(List<SharedColumn> key) {
        return byUniqueKey(key, " LIMIT " + ROWS_SAMPLED);
    }

    private String byUniqueKey(List<SharedColumn> key, String limit) {
        return "WITH cancelled AS (SELECT 0 AS n), " + joined(before() + limit, after() + limit, sameIn(key, "b", "a"));
    }

    /** Equal rows cancel each other first. Then the rest of each key's rows are paired in the order of their values. */
    String byRepeatingKey(List<SharedColumn> key) {
        String numbered = "SELECT *, row_number() OVER (PARTITION BY %s ORDER BY %s) AS n FROM rest WHERE side = "
                .formatted(aliases(key), aliases(columns));
        return rest(true) + ", " + joined(numbered + "-1", numbered + "1", sameIn(key, "b", "a") + " AND b.n = a.n");
    }

    /** Equal rows cancel each other, and nothing else is paired. */
    String asMultisets() {
        return """
                %s, pairs AS (SELECT CASE WHEN side < 0 THEN %s END AS b, CASE WHEN side > 0 THEN %2$s END AS a, weight
                              FROM rest)""".formatted(rest(false), packed("rest"));
    }

    private String joined(String before, String after, String condition) {
        return """
                pairs AS (SELECT CASE WHEN b.present THEN %s END AS b, CASE WHEN a.present THEN %s END AS a, 1 AS weight
                          FROM (SELECT *, TRUE AS present FROM (%s)) b FULL JOIN (SELECT *, TRUE AS present FROM (%s)) a ON %s)""".formatted(packed("b"), packed("a"), before, after, condition);
    }

    /**
     * Defines {@code rest}, the rows that the other side lacks.
     *
     * @param oneByOne whether a row that occurs several times must be repeated, rather than given a weight
     */
    private String rest(boolean oneByOne) {
        boolean rounds = tolerance > 0 && columns.stream().anyMatch(SharedColumn::hasFloats);
        String exact = """
                WITH exact AS (SELECT %1$s, sign(sum(side)) AS side, %2$s
                               FROM (SELECT *, -1 AS side FROM (%3$s) UNION ALL SELECT *, 1 FROM (%4$s)) both_sides
                               GROUP BY %1$s HAVING sum(both_sides.side) <> 0), \
                """.formatted(
                        aliases(columns),
                        oneByOne || rounds
                                ? "1 AS weight, unnest(range(CAST(abs(sum(both_sides.side)) AS BIGINT))) AS copy"
                                : "abs(sum(both_sides.side)) AS weight",
                        before(),
                        after());
        if (!rounds) {
            return exact + "rest AS (FROM exact), cancelled AS (SELECT 0 AS n)";
        }
        // Among many numbers, the coarse form finds the partner. The second round is for those that it has split.
        return exact + withoutRounding("finer", "exact", true) + ", " + withoutRounding("rest", "finer", false)
                + ", cancelled AS (SELECT ((SELECT count(*) FROM exact) - (SELECT count(*) FROM rest)) // 2 AS n)";
    }

    /** Rows that agree apart from their floating-point numbers are paired in order, and dropped if those are close. */
    private String withoutRounding(String name, String input, boolean byCoarseValue) {
        List<SharedColumn> floats =
                columns.stream().filter(SharedColumn::hasFloats).toList();
        String group = Stream.concat(
                        Stream.of("0"),
                        columns.stream()
                                .filter(column -> byCoarseValue || !column.hasFloats())
                                .map(column -> column.hasFloats()
                                        ? Values.coarse(column.alias(), column.type())
                                        : column.alias()))
                .collect(joining(", ", "hash(", ")"));
        String close = columns.stream()
                .map(column -> column.equalIn("x", "y", tolerance))
                .collect(joining(" AND "));
        // The hash only proposes partners, whose columns are then compared.
        return """
                %1$s_grouped AS (SELECT %3$s, side, weight, %4$s AS grouped FROM %2$s),
                %1$s_numbered AS (SELECT *, row_number() OVER (PARTITION BY grouped, side ORDER BY %5$s) AS n
                                  FROM %1$s_grouped x SEMI JOIN %1$s_grouped y ON x.grouped = y.grouped AND x.side = -y.side),
                %1$s AS (SELECT %3$s, side, weight
                         FROM %1$s_grouped x ANTI JOIN %1$s_grouped y ON x.grouped = y.grouped AND x.side = -y.side
                         UNION ALL
                         SELECT %7$s, x.side, x.weight FROM %1$s_numbered x LEFT JOIN %1$s_numbered y
                         ON x.grouped = y.grouped AND x.n = y.n AND x.side = -y.side
                         WHERE y.side IS NULL OR NOT (%6$s))""".formatted(
                        name,
                        input,
                        aliases(columns),
                        group,
                        aliases(floats),
                        close,
                        columns.stream().map(column -> "x." + column.alias()).collect(joining(", ")));
    }

    private String before() {
        return selecting(SharedColumn::before, sides.before());
    }

    private String after() {
        return selecting(SharedColumn::after, sides.after());
    }

    private String selecting(Function<SharedColumn, DataType> stored, TableRows side) {
        return columns.stream()
                .map(column -> column.selected(stored.apply(column)))
                .collect(joining(", ", "SELECT ", " FROM " + sides.scan(side)));
    }

    private String packed(String table) {
        return columns.stream()
                .map(column -> column.alias() + " := " + table + "." + column.alias())
                .collect(joining(", ", "struct_pack(", ")"));
    }

    private static String sameIn(List<SharedColumn> compared, String one, String other) {
        return compared.stream().map(column -> column.equalIn(one, other, 0)).collect(joining(" AND "));
    }

    private static String aliases(List<SharedColumn> some) {
        return some.stream().map(SharedColumn::alias).collect(joining(", "));
    }
}
