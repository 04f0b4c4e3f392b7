package dev.daybreak.sql.print;

import dev.daybreak.sql.function.Dialect;
import java.util.List;
import java.util.stream.IntStream;

/** Prints the WITH entry of a recursive query, and the SELECT that reads that entry's rows. */
record RecursionSql(Dialect dialect, int id, int width) {
    /** MaxCompute's highest limit, which is Spark's default too. */
    private static final int MOST_ROUNDS = 100;

    /** DuckDB would recurse for ever, so there each row carries the number of its round. */
    String definition(String seed, String step) {
        String columns = String.join(", ", columns());
        return switch (dialect) {
            case SPARK -> "%s (%s) AS ((%s) UNION ALL (%s))".formatted(name(), columns, seed, step);
            case DUCKDB -> """
                    %1$s (%2$s, round) AS (SELECT *, 0 FROM (%3$s)
                    UNION ALL
                    SELECT * FROM (%4$s), (SELECT max(round) + 1 AS round FROM %1$s))""".formatted(name(), columns, seed, step);
        };
    }

    SelectBlock rows(String alias) {
        SelectBlock rows = new SelectBlock(name() + " AS " + alias, columns()).select(columns());
        String tooDeep = dialect.string("WITH RECURSIVE has not ended after " + MOST_ROUNDS + " rounds");
        return dialect == Dialect.DUCKDB
                ? rows.add(
                        SelectBlock.Stage.WHERE,
                        "WHERE CASE WHEN round > " + MOST_ROUNDS + " THEN error(" + tooDeep + ") ELSE TRUE END")
                : rows;
    }

    private String name() {
        return dialect.quote("with#" + id);
    }

    private List<String> columns() {
        return IntStream.range(0, width).mapToObj(column -> "c" + column).toList();
    }
}
