package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Relation;
import java.util.List;
import java.util.Set;

/**
 * Passes the order that a subquery's ORDER BY or SORT BY gave its rows on to {@code wm_concat} and {@code
 * collect_list}. Scripts count on that order, and an engine that aggregates in parallel keeps it only when it is told
 * to.
 */
final class InputOrder {
    private static final Set<String> COLLECTORS = Set.of("wm_concat", "collect_list");

    private InputOrder() {}

    static Expr.Aggregation applied(Expr.Aggregation call, Relation input) {
        return COLLECTORS.contains(call.function().name()) && call.order().isEmpty() && !call.distinct()
                ? new Expr.Aggregation(call.function(), call.arguments(), false, of(input), call.filter(), call.over())
                : call;
    }

    /** The leading sort keys that are still among the relation's fields. */
    private static List<Ordering> of(Relation relation) {
        if (relation instanceof Relation.Sort sort) {
            return sort.order();
        }
        if (relation instanceof Relation.Unary unary) {
            return of(unary.input());
        }
        if (relation instanceof Relation.Project project) {
            return renamed(
                    of(project.input()),
                    project.columns().stream().map(Assignment::value).toList(),
                    project);
        }
        if (relation instanceof Relation.Shared shared) {
            return renamed(
                    of(shared.body()),
                    shared.body().fields().stream().map(Field::ref).toList(),
                    shared);
        }
        return List.of();
    }

    private static List<Ordering> renamed(List<Ordering> keys, List<Expr> values, Relation output) {
        return keys.stream()
                .takeWhile(key -> values.contains(key.value()))
                .map(key -> key.map(
                        value -> output.fields().get(values.indexOf(value)).ref()))
                .toList();
    }
}
