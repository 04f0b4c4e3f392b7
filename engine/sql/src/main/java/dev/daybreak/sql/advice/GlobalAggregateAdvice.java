package dev.daybreak.sql.advice;

import dev.daybreak.sql.parse.Limits;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.GroupBy;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.syntax.Window;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Warns of aggregates that make MaxCompute send every row of a table to one worker. COUNT, SUM and the like are left
 * alone, since each mapper first reduces its share of the rows to one. Functions that collect values are left alone
 * too, since no rewrite can spread their work.
 */
final class GlobalAggregateAdvice {
    private static final Set<String> NEED_ALL_ROWS =
            Set.of("median", "percentile", "percentile_cont", "percentile_disc");

    private GlobalAggregateAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        return subject.all(QueryBody.Select.class)
                .flatMap(select -> SelectParts.calls(select)
                        .filter(call -> isGlobal(select, call))
                        .findFirst()
                        .filter(call ->
                                readsRawRows(subject, select, Collections.newSetFromMap(new IdentityHashMap<>())))
                        .map(call -> call.span().warning(Advice.SINGLE_INSTANCE_AGGREGATE, message(call)))
                        .stream());
    }

    private static boolean isGlobal(QueryBody.Select select, Expression.Call call) {
        GroupBy groupBy = select.groupBy();
        Window window = call.over();
        if (window != null) {
            return groupBy == null
                    && !window.partitionBy().isEmpty()
                    && window.partitionBy().stream().allMatch(Literal.class::isInstance);
        }
        boolean needsAllRows =
                call.distinct() || NEED_ALL_ROWS.contains(call.name().toString());
        // A number in GROUP BY is a column's position.
        return needsAllRows && (groupBy == null || groupBy.keys().stream().allMatch(Literal.Text.class::isInstance));
    }

    /** False if the input has been aggregated or limited already, which is the very rewrite. */
    private static boolean readsRawRows(InspectedStatement subject, QueryBody body, Set<QueryBody> seen) {
        if (!seen.add(body) || seen.size() > Limits.NESTING) {
            return false;
        }
        if (body instanceof QueryBody.SetOperation operation) {
            return operation.operands().stream().anyMatch(operand -> passesRawRows(subject, operand, seen));
        }
        if (body instanceof Query query) {
            return query.limit() == null && passesRawRows(subject, query.body(), seen);
        }
        return body instanceof QueryBody.Select select
                && SelectParts.sources(select.from()).stream()
                        .anyMatch(source -> subject.query(source)
                                .map(query -> readsRawRows(subject, query, seen))
                                .orElse(source instanceof TableExpression.Table));
    }

    private static boolean passesRawRows(InspectedStatement subject, QueryBody body, Set<QueryBody> seen) {
        boolean reduces = body instanceof QueryBody.Select select
                && (select.groupBy() != null || select.distinct() || SelectParts.givesOneRow(select));
        return !reduces && readsRawRows(subject, body, seen);
    }

    private static String message(Expression.Call call) {
        if (call.over() != null) {
            return "a constant PARTITION BY sends every row to one instance; partition by a column, or aggregate first";
        }
        String reason = "without a GROUP BY key, " + SelectParts.quoted(call) + " sends every row to one instance; ";
        if (call.arguments().isEmpty() || !call.distinct()) {
            return reason
                    + "aggregate in two stages, first by a key with many values, or use percentile_approx for a quantile";
        }
        String value = SelectParts.quoted(call.arguments().get(call.arguments().size() - 1));
        return reason
                + "aggregate in two stages: SELECT %s(...) FROM (SELECT %s FROM ... GROUP BY %s) t"
                        .formatted(call.name(), value, value);
    }
}
