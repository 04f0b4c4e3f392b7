package dev.daybreak.dqc.measure;

import static dev.daybreak.dqc.scan.Syntax.COUNT_ROWS;
import static dev.daybreak.dqc.scan.Syntax.binary;
import static dev.daybreak.dqc.scan.Syntax.call;
import static java.util.stream.Collectors.toCollection;

import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the queries that measure one table. */
public record MetricQueries(TableName table, Binding binding) {

    /** Each group becomes a result and a history of its own, so a grouping by some id must be refused. */
    static final int MOST_GROUPS = 1000;

    /** Series with the same key can be measured by one query. */
    static String scanKey(Series series) {
        Metric.Kind kind = series.metric().kind();
        return kind == Metric.Kind.QUERY || kind == Metric.Kind.ORPHAN_COUNT
                ? series.key()
                : "by " + series.groupingKey();
    }

    /**
     * Selects the groups, the number of rows, and then a value for each of the series, which share a scan key. For a
     * custom query it selects the value alone.
     */
    Statement of(List<Series> together) {
        Series first = together.get(0);
        if (first.metric().kind() == Metric.Kind.QUERY) {
            return Syntax.select(List.of(value(first.metric())), null).statement();
        }
        List<Expression> groups = parse(first.groupBy());
        List<Expression> values = Stream.of(
                        groups.stream(),
                        Stream.of(COUNT_ROWS),
                        together.stream().map(series -> value(series.metric())))
                .flatMap(part -> part)
                .toList();
        return Syntax.select(values, source(first.metric()))
                .groupBy(groups)
                .limit(MOST_GROUPS + 1L)
                .statement();
    }

    /** Selects the groups, and then the given columns of offending rows. */
    Statement offendingRows(Series series, List<String> columns, int limit) {
        List<Expression> values = Stream.concat(
                        parse(series.groupBy()).stream(), columns.stream().map(Syntax::column))
                .toList();
        return Syntax.select(values, source(series.metric()))
                .where(offends(series.metric()))
                .limit(limit)
                .statement();
    }

    /** Selects the groups, each key that repeats, and how often it occurs. */
    Statement repeatedKeys(Series series, int limit) {
        List<Expression> key = parse(series.metric().arguments());
        List<Expression> keys =
                Stream.concat(parse(series.groupBy()).stream(), key.stream()).toList();
        return Syntax.select(Stream.concat(keys.stream(), Stream.of(COUNT_ROWS)).toList(), Syntax.table(table))
                .where(Syntax.noneNull(key))
                .groupBy(keys.stream().distinct().toList())
                .having(binary(COUNT_ROWS, BinaryOperator.GREATER, Syntax.number(1)))
                .limit(limit)
                .statement();
    }

    /** The checked table's columns that a metric uses. Those in a subquery are another table's. */
    public Set<String> columnsOf(Metric metric) {
        if (metric.readsTables()) {
            return Set.of();
        }
        return parse(metric.arguments()).stream()
                .flatMap(argument -> Children.all(argument, Expression.Column.class).stream())
                .map(column -> column.last().value())
                .collect(toCollection(LinkedHashSet::new));
    }

    private TableExpression source(Metric metric) {
        return metric.kind() == Metric.Kind.ORPHAN_COUNT
                ? KeyLookup.of(metric, binding).joinTo(Syntax.table(table))
                : Syntax.table(table);
    }

    /** For a rate this is the count; dividing here could fail on no rows. */
    public Expression value(Metric metric) {
        return switch (metric.kind()) {
            case ROW_COUNT -> COUNT_ROWS;
            case NULL_COUNT, NULL_RATE, VIOLATION_COUNT, VIOLATION_RATE, ORPHAN_COUNT ->
                call("count_if", offends(metric));
            case DUPLICATE_COUNT, DUPLICATE_RATE -> {
                List<Expression> key = parse(metric.arguments());
                yield binary(
                        call("count_if", Syntax.noneNull(key)), BinaryOperator.SUBTRACT, Syntax.countDistinct(key));
            }
            case AGGREGATE, QUERY -> binding.parse(metric.arguments().get(0));
            case SIZE_BYTES -> throw new IllegalArgumentException("the size is that of the files, which no query sees");
        };
    }

    private Expression offends(Metric metric) {
        return switch (metric.kind()) {
            case NULL_COUNT, NULL_RATE -> Syntax.anyNull(parse(metric.arguments()));
            case VIOLATION_COUNT, VIOLATION_RATE ->
                Syntax.notTrue(binding.parse(metric.arguments().get(0)));
            case ORPHAN_COUNT -> KeyLookup.of(metric, binding).isOrphan();
            default -> throw new IllegalArgumentException("no row offends " + metric.label() + " by itself");
        };
    }

    private List<Expression> parse(List<SqlFragment> fragments) {
        return fragments.stream().map(binding::parse).toList();
    }
}
