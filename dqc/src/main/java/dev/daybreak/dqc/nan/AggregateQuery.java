package dev.daybreak.dqc.nan;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The plan of a SELECT that aggregates, taken apart so that {@link NanGuard} can rewrite one output column without
 * touching the others that share its aggregates.
 *
 * @param columns the output columns, as expressions over the keys, with their aggregates written out in place
 */
record AggregateQuery(Relation input, List<Field> keys, List<Assignment> columns, OptionalLong limit) {

    /** Empty for a query of any other shape. */
    static Optional<AggregateQuery> of(Relation query) {
        if (query instanceof Relation.Aggregate aggregate && aggregate.sets().equals(List.of(aggregate.keys()))) {
            List<Assignment> columns = Stream.concat(
                            aggregate.keys().stream().map(Assignment::keep), aggregate.aggregates().stream())
                    .toList();
            return Optional.of(new AggregateQuery(aggregate.input(), aggregate.keys(), columns, OptionalLong.empty()));
        }
        if (query instanceof Relation.Project project) {
            return of(project.input())
                    .map(below -> below.with(project.columns().stream()
                            .map(column -> new Assignment(column.field(), below.writtenOut(column.value())))
                            .toList()));
        }
        if (query instanceof Relation.Limit limit && limit.offset() == 0) {
            return of(limit.input())
                    .filter(below -> below.limit.isEmpty())
                    .map(below -> new AggregateQuery(below.input, below.keys, below.columns, limit.count()));
        }
        return Optional.empty();
    }

    static Optional<Expr.Aggregation> asAggregate(Expr part) {
        return part instanceof Expr.Aggregation aggregate && aggregate.over().isEmpty()
                ? Optional.of(aggregate)
                : Optional.empty();
    }

    static Stream<Expr.Aggregation> aggregatesIn(Expr value) {
        List<Expr.Aggregation> found = new ArrayList<>();
        Trees.walk(value, part -> asAggregate(part).ifPresent(found::add));
        return found.stream();
    }

    AggregateQuery with(List<Assignment> otherColumns) {
        return new AggregateQuery(input, keys, otherColumns, limit);
    }

    /** Puts it together again. An aggregate that several columns use is computed once. */
    Relation relation(NewFields fields) {
        Map<Expr, Field> aggregates = new LinkedHashMap<>();
        List<Assignment> outputs = columns.stream()
                .map(column -> new Assignment(
                        fields.like(column.value()),
                        Trees.rewrite(
                                column.value(),
                                part -> asAggregate(part).isPresent()
                                        ? aggregates
                                                .computeIfAbsent(part, fields::like)
                                                .ref()
                                        : part)))
                .toList();
        List<Assignment> computed = aggregates.entrySet().stream()
                .map(entry -> new Assignment(entry.getValue(), entry.getKey()))
                .toList();
        Relation rows = new Relation.Project(Relation.Aggregate.by(input, keys, computed), outputs);
        return limit.isPresent() ? new Relation.Limit(rows, limit, 0) : rows;
    }

    private Expr writtenOut(Expr value) {
        return Trees.rewrite(
                value,
                part -> columns.stream()
                        .filter(column -> column.field().ref().equals(part))
                        .map(Assignment::value)
                        .findFirst()
                        .orElse(part));
    }
}
