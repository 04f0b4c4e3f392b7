package dev.daybreak.sql.advice;

import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.SelectItem;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns of an IN whose subquery can return more rows than MaxCompute allows there. */
final class SubqueryAdvice {
    private static final int MOST_ROWS = 9_999;

    private SubqueryAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        return subject.all(Expression.InQuery.class)
                .filter(in -> !isSmall(in.query().body(), in.query().limit()))
                .map(in -> in.span().warning(Advice.IN_SUBQUERY_LIMIT, message(in)));
    }

    private static boolean isSmall(QueryBody body, @Nullable Long limit) {
        if (limit != null && limit <= MOST_ROWS) {
            return true;
        }
        if (body instanceof QueryBody.SetOperation operation) {
            return operation.operands().stream().allMatch(operand -> isSmall(operand, null));
        }
        if (body instanceof Query query) {
            return isSmall(query.body(), query.limit());
        }
        return !(body instanceof QueryBody.Select select) || SelectParts.givesOneRow(select);
    }

    private static String message(Expression.InQuery in) {
        String column = "...";
        if (in.query().body() instanceof QueryBody.Select select
                && select.items().size() == 1
                && select.items().get(0) instanceof SelectItem.Value value) {
            column = !value.aliases().isEmpty()
                    ? value.aliases().get(0).value()
                    : value.expression() instanceof Expression.Column plain
                            ? plain.last().value()
                            : column;
        }
        String operand = SelectParts.quoted(in.operand());
        // After the join a bare name would fit both sides.
        String condition =
                operand.equalsIgnoreCase(column) ? "USING (" + column + ")" : "ON " + operand + " = s." + column;
        return "MaxCompute fails once this subquery returns over 9,999 values; write LEFT %s JOIN (%s) s %s%s"
                .formatted(
                        in.negated() ? "ANTI" : "SEMI",
                        SelectParts.quoted(in.query()),
                        condition,
                        in.negated() ? " (unlike NOT IN, that keeps rows when either side has a NULL)" : "");
    }
}
