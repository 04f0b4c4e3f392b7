package dev.daybreak.sql.advice;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.SortKey;
import dev.daybreak.sql.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns of a query that collects values into an array only to join them into a string, which WM_CONCAT does faster. */
final class StringAggregateAdvice {
    private StringAggregateAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        return subject.all(Expression.Call.class)
                .flatMap(call -> rewrite(call).stream()
                        .map(better -> call.span()
                                .warning(
                                        Advice.PREFER_WM_CONCAT,
                                        "this builds an array only to join it, which is slower than WM_CONCAT; write "
                                                + SyntaxFormat.expression(better))));
    }

    private static Optional<Expression> rewrite(Expression.Call join) {
        boolean separatorFirst = join.name().toString().equals("concat_ws");
        if (join.arguments().size() != 2
                || !(separatorFirst || join.name().toString().equals("array_join"))) {
            return Optional.empty();
        }
        Expression separator = join.arguments().get(separatorFirst ? 0 : 1);
        Expression array = join.arguments().get(separatorFirst ? 1 : 0);
        Optional<Expression.Call> sorted = unary(array, "sort_array");
        Expression collected = sorted.map(call -> call.arguments().get(0)).orElse(array);
        return unary(collected, "collect_list")
                .or(() -> unary(collected, "collect_set"))
                .filter(collect -> collect.over() == null && separator instanceof Literal.Text)
                .map(collect -> wmConcat(separator, collect, sorted.isPresent()));
    }

    private static Expression wmConcat(Expression separator, Expression.Call collect, boolean sorted) {
        Span span = collect.span();
        Expression value = collect.arguments().get(0);
        return new Expression.Call(
                span,
                new QualifiedName(span, List.of("wm_concat")),
                collect.distinct() || collect.name().toString().equals("collect_set"),
                List.of(separator, value),
                sorted ? List.of(new SortKey(span, value, false, SortKey.Nulls.UNSPECIFIED)) : collect.order(),
                collect.filter(),
                false,
                null);
    }

    private static Optional<Expression.Call> unary(Expression expression, String function) {
        return expression instanceof Expression.Call call
                        && call.name().toString().equals(function)
                        && call.arguments().size() == 1
                ? Optional.of(call)
                : Optional.empty();
    }
}
