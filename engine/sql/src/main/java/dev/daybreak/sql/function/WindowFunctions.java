package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.window;

import java.util.List;

/** Functions that need OVER. The window of CLUSTER_SAMPLE arrives in random order. */
final class WindowFunctions {
    private static final String IN_ORDER =
            " OVER (ORDER BY a) AS r FROM VALUES (5), (5), (7), (9) t(a) ORDER BY a DESC LIMIT 1";

    static final List<FunctionDefinition> ROWS = List.of(
            window("row_number", "The row's number in its partition, from 1.")
                    .form("-> BIGINT", "CAST(@row_number() AS BIGINT)")
                    .example("row_number()" + IN_ORDER, "4"),
            window("rank", "The row's rank; ties leave a gap.")
                    .form("-> BIGINT", "CAST(@rank() AS BIGINT)")
                    .example("rank()" + IN_ORDER, "4"),
            window("dense_rank", "The row's rank; ties leave no gap.")
                    .form("-> BIGINT", "CAST(@dense_rank() AS BIGINT)")
                    .example("dense_rank()" + IN_ORDER, "3"),
            window("percent_rank", "(rank − 1) / (rows − 1).")
                    .form("-> DOUBLE", "@percent_rank()")
                    .example("percent_rank()" + IN_ORDER, "1.0"),
            window("cume_dist", "The share of rows up to this one and its ties.")
                    .form("-> DOUBLE", "@cume_dist()")
                    .example("cume_dist()" + IN_ORDER, "1.0"),
            window("ntile", "Which of n equal parts the row is in, from 1.")
                    .form(
                            "const BIGINT n -> BIGINT",
                            call -> Form.of("CAST(@ntile(" + count(call, "n", 1) + ") AS BIGINT)"))
                    .example("ntile(2)" + IN_ORDER, "2"),
            neighbour("lag", "before").example("lag(a)" + IN_ORDER, "7"),
            neighbour("lead", "after").example("lead(a, 1, 0)" + IN_ORDER, "0"),
            window("first_value", "The value in the frame's first row.")
                    .form(
                            "T value, const BOOLEAN ignore_nulls = false -> T",
                            call -> inFrame(call, "first_value", "{value}"))
                    .example("first_value(a)" + IN_ORDER, "5"),
            window("last_value", "The value in the frame's last row.")
                    .form(
                            "T value, const BOOLEAN ignore_nulls = false -> T",
                            call -> inFrame(call, "last_value", "{value}"))
                    .example("last_value(a)" + IN_ORDER, "9"),
            window("nth_value", "The value in the frame's nth row, from 1.")
                    .form(
                            "T value, const BIGINT n, const BOOLEAN ignore_nulls = false -> T",
                            call -> inFrame(call, "nth_value", "{value}, " + count(call, "n", 1)))
                    .example("nth_value(a, 3)" + IN_ORDER, "7"),
            window("cluster_sample", "TRUE for n random rows of the partition, or for `taken` of its n equal parts.")
                    .form(
                            "const BIGINT n -> BOOLEAN",
                            call -> Form.of("(@row_number() <= " + count(call, "n", 1) + ")"))
                    .form(
                            "const BIGINT n, const BIGINT taken -> BOOLEAN",
                            call -> Form.of("(@row_number() * {n} <= @partitionSize() * "
                                    + call.between("taken", 1, count(call, "n", 1)) + ")"))
                    .random()
                    .example(
                            "count_if(s) FROM (SELECT cluster_sample(2, 1) OVER () AS s FROM VALUES (1), (2), (3), (4) t(a)) u",
                            "2"));

    private WindowFunctions() {}

    private static FunctionDefinition neighbour(String name, String direction) {
        return window(
                        name,
                        "The value so many rows " + direction + " this one, or the fallback if there is no such row.")
                .form(
                        "T value, const BIGINT offset = 1 -> T",
                        call -> Form.of("@" + name + "({value}, " + count(call, "offset", 0) + ")"))
                .form(
                        "T value, const BIGINT offset, T fallback -> T",
                        call -> Form.of("@" + name + "({value}, " + count(call, "offset", 0) + ", {fallback})"));
    }

    private static Form inFrame(Call call, String name, String arguments) {
        return call.flag("ignore_nulls")
                ? Form.of("@" + name + "(" + arguments + " IGNORE NULLS)", "@" + name + "(" + arguments + ", TRUE)")
                : Form.of("@" + name + "(" + arguments + ")");
    }

    private static int count(Call call, String name, int least) {
        return call.between(name, least, Integer.MAX_VALUE);
    }
}
