package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Projections;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a SELECT's aggregation, while restating expressions over its input as expressions over its result. */
final class Grouping {
    private final Context context;
    private final Relation input;
    private final GroupKeys groupKeys;
    private final Node select;
    private final Set<Field> inputFields;
    private final Map<Expr, Field> keys = new LinkedHashMap<>();
    private final Map<Expr, Field> aggregates = new LinkedHashMap<>();

    Grouping(Context context, Relation input, GroupKeys groupKeys, Node select) {
        this.context = context;
        this.input = input;
        this.groupKeys = groupKeys;
        this.select = select;
        this.inputFields = Set.copyOf(input.fields());
        for (Expr key : groupKeys.values()) {
            keys.put(
                    key,
                    key instanceof Expr.Ref ref && inputFields.contains(ref.field())
                            ? ref.field()
                            : context.field("key", key.type()));
        }
    }

    /** Whether an expression makes its SELECT an aggregation. */
    static boolean aggregates(Expr expression) {
        return Trees.anyMatch(expression, Grouping::isAggregate);
    }

    Expr restate(Expr expression) {
        return restate(expression, select);
    }

    /** A constant that is a key is NULL in the grouping sets that lack it, but only as a whole item. */
    Expr restate(SelectedColumn output) {
        Field key = keyFor(output.value());
        return key == null || groupKeys.sets().stream().allMatch(set -> set.contains(output.value()))
                ? restate(output.value(), output.written())
                : key.ref();
    }

    /** Fails, at the column or else at {@code written}, if a column is used outside the keys and the aggregates. */
    private Expr restate(Expr expression, Node written) {
        Field key = keyFor(expression);
        if (key != null && !(expression instanceof Expr.Constant)) {
            return key.ref();
        }
        if (expression instanceof Expr.GroupingId id) {
            return computed(groupingId(id, context.origin(id, written)), "grouping");
        }
        if (expression instanceof Expr.Aggregation aggregate && isAggregate(aggregate)) {
            requireOwnColumn(aggregate, written);
            return computed(
                    InputOrder.applied(aggregate, input), aggregate.function().name());
        }
        if (expression instanceof Expr.Ref) {
            requireGrouped(expression, written);
        } else if (expression instanceof Expr.Subquery subquery) {
            Trees.walkExpressions(subquery.relation(), part -> requireGrouped(part, written));
        }
        return expression.mapOperands(operand -> restate(operand, written));
    }

    /** Complete once every expression has been restated. */
    Relation relation() {
        List<Assignment> computedKeys = assignments(keys).stream()
                .filter(key -> !inputFields.contains(key.field()))
                .toList();
        return new Relation.Aggregate(
                Projections.extended(input, computedKeys),
                List.copyOf(keys.values()),
                groupKeys.sets().stream()
                        .map(set -> set.stream()
                                .map(key -> Objects.requireNonNull(keys.get(key)))
                                .toList())
                        .toList(),
                assignments(aggregates));
    }

    /** An aggregate is never a key, and hashing one to find that out would walk all its arguments. */
    private @Nullable Field keyFor(Expr expression) {
        return isAggregate(expression) ? null : keys.get(expression);
    }

    private Expr computed(Expr aggregate, String name) {
        return aggregates
                .computeIfAbsent(aggregate, unused -> context.field(name, aggregate.type()))
                .ref();
    }

    /** Without arguments it covers every key. */
    private Expr groupingId(Expr.GroupingId id, Node written) {
        List<Expr> asked = id.keys().isEmpty() ? groupKeys.values() : id.keys();
        if (asked.isEmpty() || !keys.keySet().containsAll(asked)) {
            throw written.error(ErrorCode.INVALID_STATEMENT, "the arguments of GROUPING must be keys of GROUP BY");
        }
        return new Expr.GroupingId(asked.stream()
                .map(key -> Objects.requireNonNull(keys.get(key)).ref())
                .toList());
    }

    /** Engines differ on which query an aggregate of nothing but outer columns belongs to. */
    private void requireOwnColumn(Expr.Aggregation aggregate, Node written) {
        Set<Field> used = Trees.freeFields(aggregate);
        if (!used.isEmpty() && Collections.disjoint(used, inputFields)) {
            throw written.error(
                    ErrorCode.UNSUPPORTED, "an aggregate of only the outer query's columns is not supported");
        }
    }

    private void requireGrouped(Expr part, Node written) {
        if (part instanceof Expr.Ref ref && inputFields.contains(ref.field()) && !keys.containsKey(ref)) {
            throw context.origin(ref, written)
                    .error(
                            ErrorCode.INVALID_STATEMENT,
                            "column " + ref.field().name() + " must be in GROUP BY or inside an aggregate function");
        }
    }

    private static boolean isAggregate(Expr part) {
        return part instanceof Expr.GroupingId
                || (part instanceof Expr.Aggregation aggregation
                        && aggregation.over().isEmpty());
    }

    private static List<Assignment> assignments(Map<Expr, Field> fields) {
        return fields.entrySet().stream()
                .map(entry -> new Assignment(entry.getValue(), entry.getKey()))
                .toList();
    }
}
