package dev.daybreak.dqc.explain;

import static dev.daybreak.dqc.scan.Syntax.COUNT_ROWS;

import dev.daybreak.dqc.measure.MetricQueries;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A metric rewritten as a sum over rows, or as the ratio of two sums: {@code avg(x)} becomes {@code sum(x)} over
 * {@code count(x)}. Only in this form can a change be divided among segments of the rows, so a metric such as a median
 * gets no explanation.
 *
 * @param squares the sum of the squares of what each row adds, which gives the sampling error
 * @param factor a constant by which the metric is multiplied
 * @param countsOffenders whether the sum counts rows that should not exist, such as duplicates, so that it is normally
 *     0
 */
record Parts(Expression sum, Expression squares, Optional<Expression> divisor, double factor, boolean countsOffenders) {
    static final Parts ROWS = counting(COUNT_ROWS);

    private static final Set<String> COUNTS = Set.of("count", "count_if", "approx_distinct");

    /** These keep the size of their first argument. */
    private static final Set<String> WRAPPERS = Set.of("round", "coalesce", "nvl", "nullif");

    /** Empty for a minimum, a median, a query and the like. */
    static Optional<Parts> of(Metric metric, MetricQueries queries) {
        Metric.Kind kind = metric.kind();
        if (metric.readsTables() || kind == Metric.Kind.SIZE_BYTES) {
            return Optional.empty();
        }
        Expression value = queries.value(metric);
        return kind.countsOffenders()
                ? Optional.of(new Parts(value, value, Optional.of(COUNT_ROWS).filter(rows -> kind.isRate()), 1, true))
                : of(value);
    }

    static Parts sumOf(Expression value) {
        Expression number = Syntax.asDouble(value);
        return new Parts(
                Syntax.call("sum", number),
                Syntax.call("sum", Syntax.binary(number, BinaryOperator.MULTIPLY, number)),
                Optional.empty(),
                1,
                false);
    }

    boolean isRatio() {
        return divisor.isPresent();
    }

    /** What a query selects, in the order that {@link Figure#of} reads. */
    List<Expression> expressions() {
        return List.of(COUNT_ROWS, sum, squares, divisor.orElse(COUNT_ROWS));
    }

    private static Optional<Parts> of(Expression metric) {
        if (metric instanceof Expression.Cast cast) {
            return of(cast.operand());
        }
        if (metric instanceof Expression.Binary binary) {
            return of(binary);
        }
        if (!(metric instanceof Expression.Call call) || call.arguments().isEmpty() || call.filter() != null) {
            return Optional.empty();
        }
        String function = call.name().toString();
        Expression first = call.arguments().get(0);
        if (COUNTS.contains(function)) {
            return Optional.of(counting(call));
        }
        if (WRAPPERS.contains(function)) {
            return of(first);
        }
        return call.distinct()
                ? Optional.empty()
                : switch (function) {
                    case "sum" -> Optional.of(sumOf(first));
                    case "avg" -> Optional.of(sumOf(first).over(counting(Syntax.call("count", first))));
                    default -> Optional.empty();
                };
    }

    private static Optional<Parts> of(Expression.Binary binary) {
        Optional<Double> left = constant(binary.left());
        Optional<Double> right = constant(binary.right());
        if (binary.operator() == BinaryOperator.MULTIPLY) {
            return left.isPresent()
                    ? of(binary.right()).map(parts -> parts.times(left.get()))
                    : right.flatMap(number -> of(binary.left()).map(parts -> parts.times(number)));
        }
        if (binary.operator() != BinaryOperator.DIVIDE) {
            return Optional.empty();
        }
        return right.isPresent()
                ? of(binary.left()).map(parts -> parts.times(1 / right.get()))
                : of(binary.left())
                        .filter(above -> !above.isRatio())
                        .flatMap(above -> of(binary.right())
                                .filter(below -> !below.isRatio())
                                .map(above::over));
    }

    private static Optional<Double> constant(Expression value) {
        return value instanceof Literal.Numeric number
                ? Optional.of(Double.valueOf(number.digits()))
                : Optional.empty();
    }

    private static Parts counting(Expression count) {
        return new Parts(count, count, Optional.empty(), 1, false);
    }

    private Parts over(Parts below) {
        return new Parts(sum, squares, Optional.of(below.sum), factor / below.factor, false);
    }

    private Parts times(double number) {
        return new Parts(sum, squares, divisor, factor * number, countsOffenders);
    }
}
