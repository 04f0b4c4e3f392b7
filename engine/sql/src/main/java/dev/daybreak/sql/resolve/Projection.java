package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds the operator that computes a select list. Later clauses use its outputs where they can, so that ordering by
 * {@code rand() AS r} orders by the value shown; what else they need becomes a hidden column.
 */
final class Projection {
    private final Context context;
    private final Relation input;
    private final Set<Field> inputFields;
    private final List<Assignment> columns = new ArrayList<>();
    private final Map<Expr, Field> computed = new HashMap<>();
    private final List<Field> outputs;
    private final Set<Field> hidden = new HashSet<>();

    Projection(Context context, Relation input, List<SelectedColumn> selected) {
        this.context = context;
        this.input = input;
        this.inputFields = Set.copyOf(input.fields());
        this.outputs = selected.stream()
                .map(output -> add(output.name(), output.value()))
                .toList();
    }

    static boolean isWindow(Expr part) {
        return part instanceof Expr.Aggregation aggregation
                && aggregation.over().isPresent();
    }

    List<Field> outputs() {
        return outputs;
    }

    /** An expression over the input, as one over this operator. */
    Expr restate(Expr expression) {
        if (expression instanceof Expr.Constant) {
            return expression;
        }
        Field known = computed.get(expression);
        if (known != null) {
            return known.ref();
        }
        if (isWindow(expression)
                || expression instanceof Expr.Subquery
                || (expression instanceof Expr.Ref ref && inputFields.contains(ref.field()))) {
            Field field = add("hidden", expression);
            hidden.add(field);
            return field.ref();
        }
        return expression.mapOperands(this::restate);
    }

    boolean needsHiddenColumn(Expr restated) {
        return Trees.anyMatch(restated, part -> part instanceof Expr.Ref ref && hidden.contains(ref.field()));
    }

    /** Complete once every later clause has been restated. */
    Relation relation() {
        return Volatility.withFixedWindowKeys(context, input, columns);
    }

    private Field add(String name, Expr value) {
        Assignment column = context.assign(name, value);
        columns.add(column);
        computed.putIfAbsent(value, column.field());
        return column.field();
    }
}
