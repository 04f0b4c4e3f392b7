package dev.daybreak.sql.footprint;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.util.Optional;

/**
 * Describes the rows that the condition of a {@code REPLACE WHERE} or a {@code DELETE} picks, as ranges of column
 * values, so that two statements can be tested for whether they touch the same rows.
 *
 * <p>A description may take in more rows than its condition, but never fewer: rows are lost if two statements wrongly
 * seem to have none in common. Two descriptions are equal only if their conditions pick the very same rows.
 */
public final class ReplacedRows {
    private static final ValueRange ANY_VALUE = new ValueRange(null, false, null, false, false);

    private ReplacedRows() {}

    public static PartitionFilter of(Expression where) {
        if (where instanceof Expression.Chain chain) {
            return chain.operands().stream()
                    .map(ReplacedRows::of)
                    .reduce(chain.operator() == ChainOperator.AND ? PartitionFilter::and : PartitionFilter::or)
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
        if (where instanceof Expression.Binary binary) {
            return compared(binary.left(), binary.operator(), binary.right());
        }
        PartitionFilter any = anyRows(SyntaxFormat.expression(where));
        return where instanceof Expression.Like like && !like.negated() && !like.regex()
                ? any.and(startingAs(like))
                : any;
    }

    private static PartitionFilter compared(Expression operand, BinaryOperator operator, Expression written) {
        String column = SyntaxFormat.expression(operand);
        return boundFor(operand, written)
                .flatMap(bound -> range(operator, bound).map(range -> within(column, range, bound)))
                .orElseGet(() -> anyRows(column + " " + operator.symbol() + " " + SyntaxFormat.expression(written)));
    }

    /** A subquery may give another value for each date, so comparing it with a bound says nothing about the rows. */
    private static Optional<Bound> boundFor(Expression operand, Expression written) {
        return Children.all(operand, Query.class).isEmpty() ? Bound.of(written) : Optional.empty();
    }

    private static Optional<ValueRange> range(BinaryOperator operator, Bound bound) {
        return switch (operator) {
            case EQUAL -> Optional.of(ValueRange.exactly(bound.value(), bound.numeric()));
            case LESS, LESS_OR_EQUAL ->
                Optional.of(ValueRange.below(bound.value(), operator == BinaryOperator.LESS_OR_EQUAL, bound.numeric()));
            case GREATER, GREATER_OR_EQUAL ->
                Optional.of(
                        ValueRange.above(bound.value(), operator == BinaryOperator.GREATER_OR_EQUAL, bound.numeric()));
            default -> Optional.empty();
        };
    }

    /** Each layout counts as a column of its own, so that a range is only ever compared with others of its layout. */
    private static PartitionFilter within(String column, ValueRange range, Bound bound) {
        PartitionFilter plain = PartitionFilter.where(column, range);
        return bound.layout()
                .map(layout -> PartitionFilter.where(column + " as " + layout, range))
                .map(laidOut -> range.singleValue().isPresent() ? plain.and(laidOut) : laidOut)
                .orElse(plain);
    }

    /** Up to its first {@code %} or escape, a pattern fixes each character other than {@code _} at its place. */
    private static PartitionFilter startingAs(Expression.Like like) {
        String column = SyntaxFormat.expression(like.operand());
        int[] fixed = boundFor(like.operand(), like.pattern()).stream()
                .flatMapToInt(pattern -> pattern.value().codePoints())
                .takeWhile(character -> character != '%' && character != '\\')
                .toArray();
        PartitionFilter rows = PartitionFilter.ALL;
        for (int place = 0; place < fixed.length; place++) {
            if (fixed[place] != '_') {
                ValueRange character = ValueRange.exactly(Character.toString(fixed[place]), false);
                rows = rows.and(PartitionFilter.where(column + " at " + place, character));
            }
        }
        return rows;
    }

    /** Overlaps with everything. It is named after its condition, so that it equals only the same condition. */
    private static PartitionFilter anyRows(String condition) {
        return PartitionFilter.where(condition, ANY_VALUE);
    }
}
