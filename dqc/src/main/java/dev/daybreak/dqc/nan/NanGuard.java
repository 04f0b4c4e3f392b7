package dev.daybreak.dqc.nan;

import static dev.daybreak.sql.plan.Conditions.FALSE;
import static dev.daybreak.sql.plan.Conditions.TRUE;

import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Rewrites a measuring query so that a NaN cannot pass a check. A row whose condition depends on a NaN counts as a
 * violation, and the rows that put a NaN into an aggregate are counted in an extra column. The query must select the
 * groups, the number of rows, and then the value of each series. The rewrite works on the resolved plan, because only
 * the types tell where a NaN can occur.
 */
public final class NanGuard {
    private static final Expr ZERO = new Expr.Constant(Primitive.BIGINT, 0L);

    private final NewFields fields;
    private final Relation query;

    public NanGuard(Relation resolved) {
        this.fields = new NewFields(resolved);
        this.query = Trees.rewrite(
                resolved, relation -> relation.map(input -> input, value -> Trees.rewrite(value, this::guardSubquery)));
    }

    /**
     * The rewritten query, with one more column for each series: the number of rows whose NaN went into its aggregates.
     * A custom query stays a single value.
     */
    public Relation measuring(List<Series> together) {
        if (together.get(0).metric().kind() == Metric.Kind.QUERY) {
            return query;
        }
        AggregateQuery parts = AggregateQuery.of(query).orElseThrow();
        List<Assignment> columns = new ArrayList<>(parts.columns());
        int first = columns.size() - together.size();
        for (int i = 0; i < together.size(); i++) {
            Metric.Kind kind = together.get(i).metric().kind();
            Expr value = columns.get(first + i).value();
            if (kind.countsViolations()) {
                columns.set(first + i, fields.holding(countIf(violates(value))));
            } else if (kind == Metric.Kind.AGGREGATE) {
                columns.set(first + i, fields.holding(withoutNan(value)));
            }
            columns.add(fields.holding(kind == Metric.Kind.AGGREGATE ? countIf(taintedRows(value)) : ZERO));
        }
        return parts.with(columns).relation(fields);
    }

    /**
     * For the query of one series: selects the groups, and then all columns of the rows that violate its condition, or
     * whose NaN went into its aggregates.
     */
    public Relation offendingRows(Series series, int limit) {
        AggregateQuery parts = AggregateQuery.of(query).orElseThrow();
        Expr value = parts.columns().get(parts.columns().size() - 1).value();
        Expr offends = series.metric().kind().countsViolations() ? violates(value) : taintedRows(value);
        List<Assignment> columns = Stream.concat(
                        parts.columns().stream().limit(series.groupBy().size()).map(Assignment::value),
                        Trees.scans(parts.input()).stream()
                                .filter(scan -> parts.input().fields().containsAll(scan.fields()))
                                .flatMap(scan -> scan.fields().stream())
                                .map(Field::ref))
                .map(fields::holding)
                .toList();
        return new Relation.Limit(
                new Relation.Project(new Relation.Filter(parts.input(), offends), columns), OptionalLong.of(limit), 0);
    }

    /** A subquery that aggregates a NaN gives NULL, which breaks the rule that it stands in. */
    private Expr guardSubquery(Expr part) {
        if (part instanceof Expr.Subquery subquery
                && subquery.kind() == Expr.Subquery.Kind.SCALAR
                && Trees.freeFields(subquery).isEmpty()) {
            return AggregateQuery.of(subquery.relation())
                    .filter(parts -> parts.keys().isEmpty())
                    .flatMap(this::nullIfTainted)
                    .<Expr>map(guarded -> new Expr.Subquery(subquery.kind(), List.of(), guarded))
                    .orElse(part);
        }
        return part;
    }

    private Optional<Relation> nullIfTainted(AggregateQuery parts) {
        Expr value = parts.columns().get(0).value();
        Relation input = parts.input();
        Expr tainted = taintedRows(value);
        if (input instanceof Relation.Filter filter) {
            // WHERE must let through the rows that a NaN decides. Each term is widened alone, so partitions are pruned.
            List<Expr> terms = filter.condition() instanceof Expr.And and ? and.terms() : List.of(filter.condition());
            input = new Relation.Filter(
                    filter.input(),
                    Conditions.all(terms.stream()
                            .map(term -> replaced(term, Taint.of(term), TRUE))
                            .toList()));
            tainted = Taint.any(Stream.concat(Stream.of(tainted), terms.stream().map(Taint::of)));
        }
        if (tainted.equals(FALSE)) {
            return Optional.empty();
        }
        Expr any = new Expr.Compare(SqlComparison.GREATER, countIf(tainted), ZERO);
        Expr guarded = replaced(withoutNan(value), any, new Expr.Constant(value.type(), null));
        return Optional.of(
                new AggregateQuery(input, List.of(), List.of(fields.holding(guarded)), parts.limit()).relation(fields));
    }

    /** @param count the metric as it was written, which counts the rows whose condition is not true */
    private static Expr violates(Expr count) {
        Expr notTrue = count.operands().get(0);
        return replaced(notTrue, Taint.of(notTrue), TRUE);
    }

    private static Expr taintedRows(Expr value) {
        return Taint.any(AggregateQuery.aggregatesIn(value).map(Taint::ofRows));
    }

    /**
     * Keeps NaN out of a value's aggregates. The value is not used if there was a NaN, but DuckDB would fail the whole
     * query on one in {@code stddev} or in a cast.
     */
    private static Expr withoutNan(Expr value) {
        return Trees.rewrite(
                value,
                part -> AggregateQuery.asAggregate(part)
                        .<Expr>map(aggregate -> new Expr.Aggregation(
                                aggregate.function(),
                                aggregate.arguments().stream()
                                        .map(argument -> withoutNan(aggregate, argument))
                                        .toList(),
                                aggregate.distinct(),
                                aggregate.order(),
                                aggregate.filter().map(filter -> replaced(filter, Taint.of(filter), FALSE)),
                                aggregate.over()))
                        .orElse(part));
    }

    /** An argument that reads no column, such as a percentile's share, must stay a constant. */
    private static Expr withoutNan(Expr.Aggregation aggregate, Expr argument) {
        return Trees.freeFields(argument).isEmpty()
                ? argument
                : replaced(argument, Taint.ofArgument(aggregate, argument), new Expr.Constant(argument.type(), null));
    }

    private static Expr replaced(Expr value, Expr when, Expr by) {
        return when.equals(FALSE) ? value : new Expr.Case(List.of(when), List.of(by), value);
    }

    private static Expr countIf(Expr condition) {
        return condition.equals(FALSE)
                ? ZERO
                : new Expr.Aggregation(
                        Taint.bind("count_if", condition),
                        List.of(condition),
                        false,
                        List.of(),
                        Optional.empty(),
                        Optional.empty());
    }
}
