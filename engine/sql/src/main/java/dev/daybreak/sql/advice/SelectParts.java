package dev.daybreak.sql.advice;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the clauses of a SELECT apart. */
final class SelectParts {
    private static final int LONGEST_QUOTATION = 120;
    private static final Set<String> AGGREGATES = Set.of("count", "sum", "min", "max", "avg", "any_value", "count_if");

    private SelectParts() {}

    /** The tables, subqueries and variables of a FROM clause, from left to right. */
    static List<TableExpression> sources(@Nullable TableExpression from) {
        List<TableExpression> sources = new ArrayList<>();
        visit(from, sources, new ArrayList<>());
        return sources;
    }

    static List<TableExpression.Join> joins(@Nullable TableExpression from) {
        List<TableExpression.Join> joins = new ArrayList<>();
        visit(from, new ArrayList<>(), joins);
        return joins;
    }

    private static void visit(
            @Nullable TableExpression from, List<TableExpression> sources, List<TableExpression.Join> joins) {
        if (from instanceof TableExpression.Join join) {
            visit(join.left(), sources, joins);
            visit(join.right(), sources, joins);
            joins.add(join);
        } else if (from instanceof TableExpression.LateralView view) {
            visit(view.input(), sources, joins);
        } else if (from != null) {
            sources.add(from);
        }
    }

    /** What the rest of the SELECT calls a source; empty for a subquery without an alias. */
    static String label(TableExpression source) {
        if (source instanceof TableExpression.Table table) {
            return Objects.toString(table.alias(), table.name().last());
        }
        if (source instanceof TableExpression.Variable variable) {
            return Objects.toString(variable.alias(), variable.name().value());
        }
        return source instanceof TableExpression.Derived derived ? Objects.toString(derived.alias(), "") : "";
    }

    static List<Expression> conjuncts(@Nullable Expression condition) {
        if (condition instanceof Expression.Chain chain && chain.operator() == ChainOperator.AND) {
            return chain.operands().stream()
                    .flatMap(term -> conjuncts(term).stream())
                    .toList();
        }
        return condition == null ? List.of() : List.of(condition);
    }

    /** The calls in the select list, without those of its subqueries. */
    static Stream<Expression.Call> calls(QueryBody.Select select) {
        return select.items().stream().flatMap(item -> Children.own(item, Expression.Call.class).stream());
    }

    static boolean givesOneRow(QueryBody.Select select) {
        return select.from() == null
                || (select.groupBy() == null
                        && calls(select)
                                .anyMatch(call -> call.over() == null
                                        && AGGREGATES.contains(call.name().toString())));
    }

    /** The user's own text, on one line and not too long to read in a message. */
    static String quoted(Node node) {
        String text = CharMatcher.whitespace().trimAndCollapseFrom(node.span().written(), ' ');
        return Ascii.truncate(text, LONGEST_QUOTATION, "...");
    }

    static boolean hasVariable(Node node) {
        return !node.span().written().equals(node.span().text());
    }
}
