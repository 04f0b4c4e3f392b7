package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.aggregate;

import java.util.List;

/** Aggregates that describe a distribution. */
final class StatisticalFunctions {
    private static final String ONE = " FROM VALUES (2), (6) t(a)";
    private static final String TWO = " FROM VALUES (1, 2), (3, 6) t(a, b)";
    private static final String FOUR = " FROM VALUES (100), (200), (300), (400) t(a)";
    private static final String SORTED = "#sort(#present(@list({value})))";

    private static final String POINTS = "@string_agg({value} || ' ' || {weight}, ' ')";
    /** Unlike a list of the values themselves, this keeps NULL on Spark too. */
    private static final String SORTED_WITH_NULLS = "#sort(#firsts(@list(#pair({value}, 0))))";

    /** The value at the 1-based, fractional position {@code _x} of {@code _s}, between its two neighbours. */
    private static final String INTERPOLATED = """
            coalesce(#at(_s, CAST(floor(_x) AS BIGINT)) + (_x - floor(_x)) * (#at(_s, CAST(ceil(_x) AS BIGINT)) - #at(_s, CAST(floor(_x) AS BIGINT))),
            #at(_s, CAST(ceil(_x) AS BIGINT)))""";

    static final List<FunctionDefinition> ROWS = List.of(
            spread("stddev std stddev_pop", "stddev_pop", "The standard deviation of the population.")
                    .example("stddev(a)" + ONE, "2.0"),
            spread("stddev_samp", "stddev_samp", "The standard deviation of a sample.")
                    .example("stddev_samp(a) FROM VALUES (2), (4), (6) t(a)", "2.0"),
            spread("variance var_pop", "var_pop", "The variance of the population.")
                    .example("variance(a)" + ONE, "4.0"),
            spread("var_samp", "var_samp", "The variance of a sample.").example("var_samp(a)" + ONE, "8.0"),
            aggregate("covar_pop", "The covariance of the population.")
                    .form("DOUBLE a, DOUBLE b -> DOUBLE", "@covar_pop({a}, {b})")
                    .example("covar_pop(a, b)" + TWO, "2.0"),
            aggregate("covar_samp", "The covariance of a sample.")
                    .form("DOUBLE a, DOUBLE b -> DOUBLE", "@covar_samp({a}, {b})")
                    .example("covar_samp(a, b)" + TWO, "4.0"),
            aggregate("corr", "Pearson's correlation coefficient; NULL if either side is constant.")
                    .form(
                            "DOUBLE a, DOUBLE b -> DOUBLE",
                            "(@covar_pop({a}, {b}) / nullif(sqrt(@var_pop({a} + 0 * {b}) * @var_pop({b} + 0 * {a})), 0))")
                    .example("corr(a, b)" + TWO, "1.0"),
            aggregate("median", "The middle value, or the mean of the two in the middle.")
                    .form("DOUBLE value -> DOUBLE", "@median({value})", "@percentile({value}, 0.5)")
                    .form("DECIMAL value -> DECIMAL", StatisticalFunctions::decimalMedian)
                    .example("median(a)" + FOUR, "250.0"),
            aggregate("percentile", "The exact percentile, for p from 0 to 1, interpolated between neighbours.")
                    .form("DOUBLE value, DOUBLE p -> DOUBLE", StatisticalFunctions::percentile)
                    .form(
                            "DOUBLE value, ARRAY<DOUBLE> p -> ARRAY<DOUBLE>",
                            "@quantile_cont({value}, {p})",
                            "@percentile({value}, {p})")
                    .example("percentile(a, array(0.25, 0.5))" + FOUR, "[175.0,250.0]"),
            aggregate("percentile_cont", "The same; unless NULL is ignored, it counts as the smallest value.")
                    .form(
                            "DOUBLE value, const DOUBLE p, const BOOLEAN ignore_nulls = true -> DOUBLE",
                            call -> withFraction(call).flag("ignore_nulls")
                                    ? Form.of("@quantile_cont({value}, {p})", "@percentile({value}, {p})")
                                    : Form.of(let(
                                            "_s",
                                            SORTED_WITH_NULLS,
                                            let("_x", "1 + {p} * (len(_s) - 1)", INTERPOLATED))))
                    .example("percentile_cont(a, 0.5)" + FOUR, "250.0"),
            aggregate("percentile_disc", "The first value whose cumulative share is at least p.")
                    .form(
                            "T value, const DOUBLE p, const BOOLEAN ignore_nulls = true -> T",
                            call -> Form.of(let(
                                    "_s",
                                    withFraction(call).flag("ignore_nulls") ? SORTED : SORTED_WITH_NULLS,
                                    "#at(_s, greatest(1, CAST(ceil({p} * len(_s)) AS BIGINT)))")))
                    .example("percentile_disc(a, 0.5)" + FOUR, "200"),
            aggregate(
                            "percentile_approx",
                            "Hive's percentile: the value at rank n × p, interpolated from the distinct value before. It is computed exactly, whatever the accuracy.")
                    .form(
                            "DOUBLE value, DOUBLE p, BIGINT accuracy = 10000 -> DOUBLE",
                            let("_s", SORTED, hivePercentile(share("{p}"))))
                    .duckDbForm(
                            "DOUBLE value, DOUBLE weight, DOUBLE p, BIGINT accuracy = 10000 -> DOUBLE",
                            "CAST("
                                    + JavaFunction.WEIGHTED_PERCENTILE.of(
                                            "CAST(" + share("{p}") + " AS STRING)", POINTS)
                                    + " AS DOUBLE)")
                    .form(
                            "DOUBLE value, ARRAY<DOUBLE> p, BIGINT accuracy = 10000 -> ARRAY<DOUBLE>",
                            let(
                                    "_s",
                                    SORTED,
                                    "CASE WHEN len(_s) > 0 THEN list_transform({p}, lambda _p: "
                                            + hivePercentile(share("_p")) + ") END"))
                    .example(
                            "percentile_approx(a, 0.3) FROM VALUES (950), (1250), (1250), (1500), (1600), (2850) t(a)",
                            "1070.0"),
            aggregate(
                            "numeric_histogram",
                            "At most so many bins, as a map from centre to height, made by merging the closest values.")
                    .duckDbForm(
                            "const BIGINT bins, DOUBLE value, DOUBLE weight = 1 -> MAP<DOUBLE, DOUBLE>",
                            "CAST("
                                    + JavaFunction.NUMERIC_HISTOGRAM.of("CAST({bins} AS STRING)", POINTS)
                                    + " AS {type})")
                    .example("numeric_histogram(2, a) FROM VALUES (1), (2), (9) t(a)", "{1.5:2.0,9.0:1.0}"));

    private StatisticalFunctions() {}

    private static FunctionDefinition spread(String names, String function, String summary) {
        return aggregate(names, summary).form("DOUBLE value -> DOUBLE", "@" + function + "({value})");
    }

    /** DuckDB would count a negative p from the other end. */
    private static Form percentile(Call call) {
        if (call.constant("p", Number.class).isPresent()) {
            withFraction(call);
        }
        return Form.of("@quantile_cont({value}, {p})", "@percentile({value}, {p})");
    }

    private static Call withFraction(Call call) {
        if (call.constant("p", Number.class)
                .filter(p -> p.doubleValue() >= 0 && p.doubleValue() <= 1)
                .isEmpty()) {
            throw call.invalid("p must be a number from 0 to 1");
        }
        return call;
    }

    private static Form decimalMedian(Call call) {
        String middle = "CAST(#at(_s, #quotient((len(_s) + %d), 2)) AS {type})";
        String mean = "CAST((" + middle.formatted(1) + " + " + middle.formatted(2) + ") * 0.5 AS {type})";
        return Form.of(let("_s", SORTED, mean)).returning(DecimalArithmetic.mean(call.result()));
    }

    private static String share(String p) {
        return "CASE WHEN " + p + " BETWEEN 0 AND 1 THEN " + p
                + " ELSE #fail('percentile_approx: %s is not from 0 to 1', " + p + ") END";
    }

    private static String hivePercentile(String p) {
        String before = "list_filter(_s, lambda _e: _e < _at)";
        String share =
                "(" + p + " * len(_s) - len(" + before + ")) / greatest(1, len(list_filter(_s, lambda _e: _e = _at)))";
        return let(
                "_at",
                "#at(_s, greatest(1, CAST(ceil(" + p + " * len(_s)) AS BIGINT)))",
                let("_below", "list_max(" + before + ")", "coalesce(_below + " + share + " * (_at - _below), _at)"));
    }

    private static String let(String variable, String value, String body) {
        return "list_extract(list_transform(list_value(" + value + "), lambda " + variable + ": " + body + "), 1)";
    }
}
