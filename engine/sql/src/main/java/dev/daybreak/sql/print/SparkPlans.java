package dev.daybreak.sql.print;

import dev.daybreak.sql.function.BindException;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Frame;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Over;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Rewrites the parts of a plan that Spark would refuse, or would answer differently from MaxCompute. A part that has no
 * such rewrite gives an error that names it.
 */
final class SparkPlans {
    private SparkPlans() {}

    /** @throws BindException for what has no form on Spark */
    static Relation adapt(Relation root) {
        return Trees.rewrite(root, SparkPlans::adapted);
    }

    private static Relation adapted(Relation original) {
        boolean selectsRows = original instanceof Relation.Filter || original instanceof Relation.Join;
        Relation relation =
                original.map(UnaryOperator.identity(), selectsRows ? SparkPlans::condition : SparkPlans::value);
        if (relation instanceof Relation.Filter filter
                && Conditions.terms(filter.condition()).stream()
                        .anyMatch(
                                term -> Trees.isRandom(term) && !filter.fields().containsAll(Trees.freeFields(term)))) {
            throw BindException.notOnSpark("a random value beside a column of an outer query");
        }
        if (relation instanceof Relation.Aggregate aggregate) {
            return withTotalOfNoRows(aggregate);
        }
        if (relation instanceof Relation.Limit limit && limit.count().orElse(0) > Integer.MAX_VALUE - limit.offset()) {
            throw BindException.notOnSpark("a LIMIT beyond " + Integer.MAX_VALUE + " rows");
        }
        return relation;
    }

    /** Where only TRUE counts, IN stays as it is, so that Spark makes a plain join of it. */
    private static Expr condition(Expr condition) {
        if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            return condition.mapOperands(SparkPlans::condition);
        }
        return isIn(condition instanceof Expr.Not not ? not.operand() : condition) ? condition : value(condition);
    }

    private static Expr value(Expr value) {
        return Trees.rewrite(value, part -> {
            if (part instanceof Expr.Aggregation call && call.over().isPresent()) {
                return new Expr.Aggregation(
                        call.function(),
                        call.arguments(),
                        call.distinct(),
                        call.order(),
                        call.filter(),
                        call.over().map(over -> window(call, over)));
            }
            // Spark gives FALSE for both IN and NOT IN where they should be NULL.
            return isIn(part)
                    ? new Expr.Case(
                            List.of(part, new Expr.Not(part)),
                            List.of(Conditions.TRUE, Conditions.FALSE),
                            new Expr.Constant(Primitive.BOOLEAN, null))
                    : part;
        });
    }

    private static boolean isIn(Expr expression) {
        return expression instanceof Expr.Subquery query && query.kind() == Expr.Subquery.Kind.IN;
    }

    /** Spark wants an order for ranks and ranges. One by a constant leaves all rows tied, as none does. */
    private static Over window(Expr.Aggregation call, Over over) {
        over.frame().ifPresent(frame -> {
            if (frame.unit() == Frame.Unit.GROUPS || frame.exclusion() != Frame.Exclusion.NO_OTHERS) {
                throw BindException.notOnSpark(
                        "a window frame with " + (frame.unit() == Frame.Unit.GROUPS ? "GROUPS" : "EXCLUDE"));
            }
        });
        boolean needsOrder =
                call.function().kind() == FunctionKind.WINDOW || over.frame().isPresent();
        return needsOrder && over.order().isEmpty()
                ? new Over(over.partition(), List.of(Ordering.ascending(Conditions.TRUE)), over.frame())
                : over;
    }

    /** A grand total is a row even if the input has none. Spark leaves it out of ROLLUP, CUBE and GROUPING SETS then. */
    private static Relation withTotalOfNoRows(Relation.Aggregate aggregate) {
        if (aggregate.sets().equals(List.of(aggregate.keys()))
                || !aggregate.sets().contains(List.<Field>of())) {
            return aggregate;
        }
        Relation noRows = new Relation.Filter(aggregate.input(), Conditions.FALSE);
        List<Assignment> totals = aggregate.aggregates().stream()
                .filter(column -> !(column.value() instanceof Expr.GroupingId))
                .toList();
        List<Assignment> row = Stream.concat(
                        aggregate.keys().stream().map(key -> new Assignment(key, new Expr.Constant(key.type(), null))),
                        aggregate.aggregates().stream().map(SparkPlans::inGrandTotal))
                .toList();
        Expr isEmpty = new Expr.Not(new Expr.Subquery(Expr.Subquery.Kind.EXISTS, List.of(), aggregate.input()));
        Relation total = new Relation.Project(
                new Relation.Filter(Relation.Aggregate.by(noRows, List.of(), totals), isEmpty), row);
        List<Relation> branches = Stream.concat(
                        Stream.of(aggregate),
                        aggregate.sets().stream().filter(List::isEmpty).map(set -> total))
                .toList();
        return new Relation.SetOperation(Relation.SetKind.UNION, true, branches, aggregate.fields());
    }

    private static Assignment inGrandTotal(Assignment column) {
        return column.value() instanceof Expr.GroupingId id
                ? new Assignment(
                        column.field(),
                        new Expr.Constant(Primitive.BIGINT, (1L << id.keys().size()) - 1))
                : Assignment.keep(column.field());
    }
}
