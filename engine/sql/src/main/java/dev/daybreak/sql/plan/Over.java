package dev.daybreak.sql.plan;

import static dev.daybreak.sql.plan.Lists.mapped;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The resolved OVER clause of a window function. The frame is absent only if the function takes none, or if the window
 * is unordered and so covers the whole partition.
 */
public record Over(List<Expr> partition, List<Ordering> order, Optional<Frame> frame) {
    public Over map(UnaryOperator<Expr> change) {
        return new Over(mapped(partition, change), mapped(order, key -> key.map(change)), frame);
    }
}
