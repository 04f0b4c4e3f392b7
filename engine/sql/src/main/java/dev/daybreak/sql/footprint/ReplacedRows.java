package dev.daybreak.sql.footprint;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.util.function.Function;

/**
 * Describes the rows that the condition of a {@code REPLACE WHERE} or a {@code DELETE} picks, as ranges of column
 * values. In that form, two statements can be tested for whether they touch the same rows.
 */
public final class ReplacedRows {
    private ReplacedRows() {}

    /** A condition that is no range, such as {@code LIKE}, is taken to overlap only with the very same condition. */
    public static PartitionFilter of(Expression where) {
        return ranges(
                where,
                ReplacedRows::compared,
                other -> other instanceof Expression.Binary binary && binary.left() instanceof Expression.Column
                        ? compared(binary.left(), binary.operator(), binary.right())
                        : PartitionFilter.where("", ValueRange.exactly(SyntaxFormat.expression(other), false)));
    }

    /** A condition that is no range is taken to pick any row. */
    public static PartitionFilter atMost(Expression where) {
        Comparison sure = (operand, operator, bound) ->
                bound instanceof Literal || (operator == BinaryOperator.EQUAL && isConstant(bound))
                        ? compared(operand, operator, bound)
                        : PartitionFilter.ALL;
        return ranges(where, sure, other -> {
            if (other instanceof Expression.Like like && !like.negated()) {
                return sure.rows(like.operand(), BinaryOperator.EQUAL, like.pattern());
            }
            return other instanceof Expression.Binary binary
                    ? sure.rows(binary.left(), binary.operator(), binary.right())
                    : PartitionFilter.ALL;
        });
    }

    private interface Comparison {
        PartitionFilter rows(Expression operand, BinaryOperator operator, Expression bound);
    }

    private static PartitionFilter ranges(
            Expression where, Comparison comparison, Function<Expression, PartitionFilter> otherwise) {
        if (where instanceof Expression.Chain chain) {
            return chain.operands().stream()
                    .map(part -> ranges(part, comparison, otherwise))
                    .reduce(chain.operator() == ChainOperator.AND ? PartitionFilter::and : PartitionFilter::or)
                    .orElseThrow();
        }
        if (where instanceof Expression.Between between && !between.negated()) {
            return comparison
                    .rows(between.operand(), BinaryOperator.GREATER_OR_EQUAL, between.low())
                    .and(comparison.rows(between.operand(), BinaryOperator.LESS_OR_EQUAL, between.high()));
        }
        if (where instanceof Expression.InList in && !in.negated()) {
            return in.values().stream()
                    .map(value -> comparison.rows(in.operand(), BinaryOperator.EQUAL, value))
                    .reduce(PartitionFilter.NONE, PartitionFilter::or);
        }
        return otherwise.apply(where);
    }

    private static boolean isConstant(Expression expression) {
        return Children.all(expression, Expression.Column.class).isEmpty()
                && Children.all(expression, Query.class).isEmpty();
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
