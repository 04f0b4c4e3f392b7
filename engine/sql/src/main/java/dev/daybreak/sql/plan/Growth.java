package dev.daybreak.sql.plan;

import dev.daybreak.sql.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells whether a query's values stay in proportion to what it reads. An engine accounts for the memory of its joins,
 * sorts and aggregates, and can be stopped between batches of rows. It does neither inside one function call, so a query
 * that can build huge values, or spend long on one, has to be contained from outside.
 *
 * <p>Sizes are counted in stored values: a column has size 1, and joining two gives size 2. They follow a value through
 * subqueries, since doubling a text at each of thirty levels is as fatal as repeating it.
 */
public final class Growth {
    /** A batch of 2,048 lines of text that have grown so much still takes only about 50 MB. */
    private static final double LARGEST_SAFE = 256;

    private static final double CHARACTERS_IN_A_LINE = 100;

    private final Map<Field, Double> sizes = new HashMap<>();
    private final Map<Integer, Double> sharedSizes = new HashMap<>();
    private boolean bounded = true;

    private Growth() {}

    public static boolean isBounded(Relation query) {
        Growth growth = new Growth();
        growth.largestField(query);
        return growth.bounded;
    }

    private double largestField(Relation relation) {
        if (relation instanceof Relation.Shared shared && sharedSizes.containsKey(shared.id())) {
            return sized(shared.fields(), sharedSizes.get(shared.id()));
        }
        // Each round of a recursion can grow the values of the round before.
        bounded &= !(relation instanceof Relation.Recursion);
        double largest = 1;
        for (Relation input : Trees.inputs(relation)) {
            largest = Math.max(largest, largestField(input));
        }
        if (relation instanceof Relation.Project project) {
            project.columns().forEach(column -> sizes.put(column.field(), size(column.value())));
        } else {
            for (Expr expression : Trees.expressions(relation)) {
                largest = Math.max(largest, size(expression));
            }
        }
        if (relation instanceof Relation.Shared shared) {
            sharedSizes.put(shared.id(), largest);
        }
        return sized(relation.fields(), largest);
    }

    /** Gives a size to those of the fields that are new, and returns that of the largest. */
    private double sized(List<Field> fields, double size) {
        double largest = 1;
        for (Field field : fields) {
            largest = Math.max(largest, sizes.computeIfAbsent(field, unused -> size));
        }
        return largest;
    }

    private double size(Expr expression) {
        double sum = 0;
        double largest = 0;
        for (Expr operand : expression.operands()) {
            double size = size(operand);
            sum += size;
            largest = Math.max(largest, size);
        }
        double size = largest;
        if (expression instanceof Expr.Call call) {
            size = Math.max(sum, 1) * call.function().growth();
        } else if (expression instanceof Expr.Aggregation call) {
            size = Math.max(sum, 1) * call.function().growth();
        } else if (expression instanceof Expr.Ref reference) {
            size = sizes.getOrDefault(reference.field(), 1.0);
        } else if (expression instanceof Expr.Constant constant && constant.value() instanceof String text) {
            size = text.length() / CHARACTERS_IN_A_LINE;
        } else if (expression instanceof Expr.Subquery subquery) {
            size = largestField(subquery.relation());
        }
        // A lambda is computed for each element, and may use the whole array each time.
        bounded &= size <= LARGEST_SAFE && !(expression instanceof Expr.Lambda);
        return hasFixedSize(expression.type()) ? 0 : size;
    }

    private static boolean hasFixedSize(DataType type) {
        return type.isNumeric()
                || type.isTemporal()
                || type == DataType.Primitive.BOOLEAN
                || type == DataType.Primitive.VOID;
    }
}
