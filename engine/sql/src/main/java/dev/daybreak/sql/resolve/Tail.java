package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Query;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The clauses that end a query: ORDER BY, DISTRIBUTE BY, SORT BY, LIMIT and OFFSET. */
record Tail(List<Expr> distribution, List<Ordering> order, OptionalLong limit, long offset) {
    static Tail resolve(Query query, List<SelectedColumn> outputs, ExpressionResolver expressions, Settings settings) {
        if (!query.orderBy().isEmpty() && !query.sortBy().isEmpty()) {
            throw query.sortBy().get(0).error(ErrorCode.INVALID_STATEMENT, "ORDER BY and SORT BY exclude each other");
        }
        boolean total = !query.orderBy().isEmpty();
        if (total && query.limit() == null && settings.orderNeedsLimit()) {
            throw query.orderBy()
                    .get(0)
                    .error(
                            ErrorCode.INVALID_STATEMENT,
                            "ORDER BY needs a LIMIT while odps.sql.validate.orderby.limit is true");
        }
        Function<Expression, Expr> value =
                settings.ordersByPosition() ? key -> key(key, outputs, expressions) : expressions::resolve;
        List<Expr> distribution = expressions.resolveAll(query.distributeBy());
        List<Ordering> order = (total ? query.orderBy() : query.sortBy())
                .stream()
                        .map(key -> new Ordering(value.apply(key.expression()), key.descending(), key.nullsFirst()))
                        .toList();
        return new Tail(
                total ? List.of() : distribution,
                order,
                query.limit() == null ? OptionalLong.empty() : OptionalLong.of(query.limit()),
                query.offset());
    }

    Tail map(UnaryOperator<Expr> change) {
        return new Tail(
                distribution.stream().map(change).toList(),
                order.stream().map(key -> key.map(change)).toList(),
                limit,
                offset);
    }

    List<Expr> keys() {
        return Stream.concat(distribution.stream(), order.stream().map(Ordering::value))
                .toList();
    }

    Relation applyTo(Relation input) {
        // A constant orders nothing, and an engine would take a number for a position.
        List<Ordering> keys = order.stream()
                .filter(key -> !(key.value() instanceof Expr.Constant))
                .toList();
        List<Expr> spread = distribution.stream()
                .filter(key -> !(key instanceof Expr.Constant))
                .toList();
        Relation sorted = keys.isEmpty() && spread.isEmpty() ? input : new Relation.Sort(input, spread, keys);
        return limit.isEmpty() && offset == 0 ? sorted : new Relation.Limit(sorted, limit, offset);
    }

    /** The place in the select list that a whole number stands for, counted from 0. */
    static OptionalInt position(Expression key) {
        if (key instanceof Literal.Numeric number && number.isWhole() && number.suffix() == Literal.Suffix.NONE) {
            return OptionalInt.of(
                    number.value().min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue() - 1);
        }
        return OptionalInt.empty();
    }

    private static Expr key(Expression key, List<SelectedColumn> outputs, ExpressionResolver expressions) {
        OptionalInt position = position(key);
        if (position.isEmpty()) {
            return expressions.resolve(key);
        }
        if (position.getAsInt() < 0 || position.getAsInt() >= outputs.size()) {
            throw key.error(
                    ErrorCode.INVALID_STATEMENT,
                    "no column at position %s: the select list has %s"
                            .formatted(key.span().text(), Relations.counted(outputs.size(), "column")));
        }
        return outputs.get(position.getAsInt()).value();
    }
}
