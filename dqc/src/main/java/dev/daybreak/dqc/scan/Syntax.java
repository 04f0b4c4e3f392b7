package dev.daybreak.dqc.scan;

import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.GroupBy;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.SelectItem;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the generated parts of a measuring query as syntax trees. A user's expression is put in as a subtree and never
 * pasted as text, so it cannot change the meaning of the query around it.
 */
public final class Syntax {

    /** The span of every node built here. It has no position, which tells these nodes from those of a user's text. */
    public static final Span GENERATED = SourceText.of("", "", Position.NONE).span(0, 0);

    public static final Expression COUNT_ROWS = call("count", new Expression.Star(GENERATED, null));

    private Syntax() {}

    public static Name name(String value) {
        return new Name(GENERATED, value);
    }

    public static Expression column(String name) {
        return column(name(name));
    }

    public static Expression column(Name name) {
        return new Expression.Column(name.span(), List.of(name));
    }

    public static Expression number(int value) {
        return new Literal.Numeric(GENERATED, Integer.toString(value), Literal.Suffix.NONE);
    }

    public static Expression call(String function, Expression... arguments) {
        return call(function, false, List.of(arguments));
    }

    public static Expression countDistinct(List<Expression> key) {
        return call("count", true, key);
    }

    public static Expression binary(Expression left, BinaryOperator operator, Expression right) {
        return new Expression.Binary(GENERATED, operator, left, right);
    }

    public static Expression isNull(Expression value) {
        return new Expression.IsNull(GENERATED, value, false);
    }

    public static Expression anyNull(List<Expression> values) {
        return chain(ChainOperator.OR, values.stream().map(Syntax::isNull).toList());
    }

    public static Expression noneNull(List<Expression> values) {
        return allOf(values.stream()
                .<Expression>map(value -> new Expression.IsNull(GENERATED, value, true))
                .toList());
    }

    public static Expression allOf(List<Expression> conditions) {
        return chain(ChainOperator.AND, conditions);
    }

    /** True where the condition is false or NULL. */
    public static Expression notTrue(Expression condition) {
        Expression.When kept = new Expression.When(GENERATED, condition, new Literal.Bool(GENERATED, false));
        return new Expression.Case(GENERATED, null, List.of(kept), new Literal.Bool(GENERATED, true));
    }

    public static TableExpression table(TableName table) {
        List<String> parts =
                table.namespace().isEmpty() ? List.of(table.name()) : List.of(table.namespace(), table.name());
        return new TableExpression.Table(GENERATED, new QualifiedName(GENERATED, parts), null, List.of());
    }

    public static Expression asDouble(Expression value) {
        return new Expression.Cast(GENERATED, value, DataType.Primitive.DOUBLE, false);
    }

    public static Select select(List<Expression> values, @Nullable TableExpression from) {
        return new Select(values, from, null, List.of(), null, null);
    }

    private static Expression call(String function, boolean distinct, List<Expression> arguments) {
        QualifiedName name = new QualifiedName(GENERATED, List.of(function));
        return new Expression.Call(GENERATED, name, distinct, arguments, List.of(), null, false, null);
    }

    private static Expression chain(ChainOperator operator, List<Expression> operands) {
        return operands.size() == 1 ? operands.get(0) : new Expression.Chain(GENERATED, operator, operands);
    }

    /** A SELECT that is given its clauses one at a time. */
    public record Select(
            List<Expression> values,
            @Nullable TableExpression from,
            @Nullable Expression where,
            List<Expression> groupBy,
            @Nullable Expression having,
            @Nullable Long limit) {

        public Select where(Expression condition) {
            return new Select(values, from, condition, groupBy, having, limit);
        }

        public Select groupBy(List<Expression> keys) {
            return new Select(values, from, where, keys, having, limit);
        }

        public Select having(Expression condition) {
            return new Select(values, from, where, groupBy, condition, limit);
        }

        public Select limit(long rows) {
            return new Select(values, from, where, groupBy, having, rows);
        }

        public Query query() {
            List<SelectItem> items = values.stream()
                    .<SelectItem>map(value -> new SelectItem.Value(value.span(), value, List.of()))
                    .toList();
            List<GroupBy.Element> keys = groupBy.stream()
                    .map(key -> new GroupBy.Element(GroupBy.Kind.KEY, List.of(List.of(key))))
                    .toList();
            GroupBy grouping = keys.isEmpty() ? null : new GroupBy(GENERATED, keys);
            QueryBody body = new QueryBody.Select(
                    GENERATED, List.of(), false, items, from, where, grouping, having, List.of(), null);
            return new Query(GENERATED, List.of(), body, List.of(), List.of(), List.of(), limit, 0);
        }

        public Statement statement() {
            return new Command.Select(GENERATED, query());
        }
    }
}
