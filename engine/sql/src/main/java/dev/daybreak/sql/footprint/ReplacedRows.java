package dev.daybreak.sql.footprint;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.util.stream.Stream;

/** The rows that the condition of {@code REPLACE WHERE} picks, as ranges of columns, so that two can be compared. */
public final class ReplacedRows {
    private ReplacedRows() {}

    /** A condition that is no range, such as {@code LIKE}, is taken to overlap only with the very same condition. */
    public static PartitionFilter of(Expression where) {
        if (where instanceof Expression.Chain chain) {
            Stream<PartitionFilter> parts = chain.operands().stream().map(ReplacedRows::of);
            return parts.reduce(chain.operator() == ChainOperator.AND ? PartitionFilter::and : PartitionFilter::or)
                    .orElseThrow();
        }
        if (where instanceof Expression.Between between && !between.negated()) {
            return compared(between.operand(), BinaryOperator.GREATER_OR_EQUAL, between.low())
                    .and(compared(between.operand(), BinaryOperator.LESS_OR_EQUAL, between.high()));
        }
        if (where instanceof Expression.InList in && !in.negated()) {
            return in.values().stream()
                    .map(value -> compared(in.operand(), BinaryOperator.EQUAL, value))
                    .reduce(PartitionFilter.NONE, PartitionFilter::or);
        }
        if (where instanceof Expression.Binary binary && binary.left() instanceof Expression.Column) {
            return compared(binary.left(), binary.operator(), binary.right());
        }
        return PartitionFilter.where("", ValueRange.exactly(SyntaxFormat.expression(where), false));
    }

    private static PartitionFilter compared(Expression column, BinaryOperator operator, Expression written) {
        boolean numeric = written instanceof Literal.Numeric;
        String value = written instanceof Literal.Text text ? text.value() : SyntaxFormat.expression(written);
        ValueRange range = switch (operator) {
            case EQUAL -> ValueRange.exactly(value, numeric);
            case LESS, LESS_OR_EQUAL -> ValueRange.below(value, operator == BinaryOperator.LESS_OR_EQUAL, numeric);
            case GREATER, GREATER_OR_EQUAL ->
                ValueRange.above(value, operator == BinaryOperator.GREATER_OR_EQUAL, numeric);
            default -> new ValueRange(null, false, null, false, numeric);
        };
        return PartitionFilter.where(SyntaxFormat.expression(column), range);
    }
}
