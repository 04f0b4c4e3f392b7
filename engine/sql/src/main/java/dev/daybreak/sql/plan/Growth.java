package dev.daybreak.sql.plan;

import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells whether the values that a query builds stay in proportion to those that it reads. An engine limits the memory
 * of its joins, sorts and aggregates, and can be stopped between batches of rows, but it can do neither inside one
 * function call. So a query that may build huge values, or spend long on one, must run in a process that can be killed.
 *
 * <p>A size is a multiple of one stored value: a column has size 1, and two columns concatenated have size 2. Sizes are
 * carried through subqueries, since doubling a text at each of thirty levels makes it huge too.
 */
public final class Growth {
    /** A batch of 2,048 lines of text that have grown so much still takes only about 50 MB. */
    private static final double LARGEST_SAFE = 256;

    private static final double SHORT_TEXT = 0.2;

    /** @param collected whether it may hold the values of any number of rows, as that of {@code collect_list} does */
    private record Size(double values, boolean collected) {
        static final Size NONE = new Size(0, false);
        static final Size STORED = new Size(1, false);

        Size or(Size other) {
            return new Size(Math.max(values, other.values), collected || other.collected);
        }

        /**
         * The engine has accounted for a collected value once. When a join hands it to many rows, any call that builds
         * on it makes a copy for each.
         */
        Size inManyRows() {
            return collected ? or(new Size(LARGEST_SAFE, true)) : this;
        }
    }

    private final Map<Field, Size> sizes = new HashMap<>();
    private final Map<Integer, Size> sharedSizes = new HashMap<>();
    private boolean bounded = true;

    private Growth() {}

    public static boolean isBounded(Relation query) {
        Growth growth = new Growth();
        Size result = growth.largestField(query);
        // Writing a result copies each value, as building on it does.
        return growth.bounded && !(result.collected() && result.values() >= LARGEST_SAFE);
    }

    private Size largestField(Relation relation) {
        if (relation instanceof Relation.Shared shared && sharedSizes.containsKey(shared.id())) {
            return sized(shared.fields(), sharedSizes.get(shared.id()));
        }
        // Each round of a recursion can grow the values of the round before.
        bounded &= !(relation instanceof Relation.Recursion);
        Size largest = Size.STORED;
        for (Relation input : Trees.inputs(relation)) {
            largest = largest.or(largestField(input));
        }
        for (Assignment column : assignmentsOf(relation)) {
            sizes.put(column.field(), size(column.value()));
        }
        if (assignmentsOf(relation).isEmpty()) {
            for (Expr expression : Trees.expressions(relation)) {
                largest = largest.or(size(expression));
            }
        }
        if (relation instanceof Relation.Join || relation instanceof Relation.Generate) {
            relation.fields().forEach(field -> sizes.computeIfPresent(field, (same, size) -> size.inManyRows()));
        } else if (relation instanceof Relation.Shared shared) {
            sharedSizes.put(shared.id(), largest);
        }
        return sized(relation.fields(), largest);
    }

    private static List<Assignment> assignmentsOf(Relation relation) {
        if (relation instanceof Relation.Project project) {
            return project.columns();
        }
        return relation instanceof Relation.Aggregate aggregate ? aggregate.aggregates() : List.of();
    }

    /** Gives a size to those of the fields that are new, and returns that of the largest. */
    private Size sized(List<Field> fields, Size size) {
        Size largest = Size.STORED;
        for (Field field : fields) {
            largest = largest.or(sizes.computeIfAbsent(field, added -> hasFixedSize(added.type()) ? Size.NONE : size));
        }
        return largest;
    }

    private Size size(Expr expression) {
        Size largest = Size.NONE;
        double sum = 0;
        for (Expr operand : expression.operands()) {
            Size size = size(operand);
            largest = largest.or(size);
            // A number that becomes text is short, but it differs from row to row.
            sum += Math.max(size.values(), operand instanceof Expr.Constant ? 0 : SHORT_TEXT);
        }
        Size size = largest;
        if (expression instanceof Expr.Call call) {
            size = new Size(Math.max(sum, 1) * call.function().growth(), largest.collected());
        } else if (expression instanceof Expr.Aggregation call) {
            size = new Size(
                    Math.max(sum, 1) * call.function().growth(),
                    largest.collected() || call.function().collects());
            // Over a window, each row gets a collection of its own.
            bounded &= !(call.function().collects() && call.over().isPresent());
        } else if (expression instanceof Expr.Ref reference) {
            size = sizes.getOrDefault(reference.field(), Size.STORED);
        } else if (expression instanceof Expr.Constant constant && constant.value() instanceof String text) {
            size = new Size(text.length() / BoundFunction.CHARACTERS_IN_A_LINE, false);
        } else if (expression instanceof Expr.Subquery subquery) {
            size = largestField(subquery.relation()).inManyRows();
        }
        boolean fixed = hasFixedSize(expression.type());
        // A call that gives a number builds nothing, but may still be one that takes any time.
        bounded &= fixed ? Double.isFinite(size.values()) : size.values() <= LARGEST_SAFE;
        // A lambda is computed for each element, and may use the whole array each time.
        bounded &= !(expression instanceof Expr.Lambda);
        return fixed ? Size.NONE : size;
    }

    private static boolean hasFixedSize(DataType type) {
        return type.isNumeric()
                || type.isTemporal()
                || type == DataType.Primitive.BOOLEAN
                || type == DataType.Primitive.VOID;
    }
}
