package dev.daybreak.sql.parse;

import com.google.common.collect.Lists;
import dev.daybreak.sql.parse.MaxComputeParser.ConjunctionContext;
import dev.daybreak.sql.parse.MaxComputeParser.ExpressionContext;
import dev.daybreak.sql.parse.MaxComputeParser.ExpressionsContext;
import dev.daybreak.sql.parse.MaxComputeParser.NegationContext;
import dev.daybreak.sql.parse.MaxComputeParser.OperandContext;
import dev.daybreak.sql.parse.MaxComputeParser.OrderByContext;
import dev.daybreak.sql.parse.MaxComputeParser.PredicateContext;
import dev.daybreak.sql.parse.MaxComputeParser.SortKeyContext;
import dev.daybreak.sql.parse.MaxComputeParser.SortKeysContext;
import dev.daybreak.sql.parse.MaxComputeParser.TestedContext;
import dev.daybreak.sql.parse.MaxComputeParser.ValueContext;
import dev.daybreak.sql.parse.MaxComputeParser.WhereClauseContext;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.ChainOperator;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.SortKey;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Builds expressions from their operators; {@link OperandBuilder} builds what those join. Most expressions have no
 * operator, and pass through each rule as its only child. That child is taken by its place, because ANTLR's accessors
 * search by reflection.
 */
final class ExpressionBuilder {
    /** The operators of the rule {@code value}, from the loosest to the tightest. */
    private static final List<Set<Integer>> PRECEDENCE = List.of(
            Set.of(MaxComputeLexer.PIPE),
            Set.of(MaxComputeLexer.AMPERSAND),
            Set.of(MaxComputeLexer.CONCAT),
            Set.of(MaxComputeLexer.PLUS, MaxComputeLexer.DASH),
            Set.of(MaxComputeLexer.STAR, MaxComputeLexer.SLASH, MaxComputeLexer.PERCENT, MaxComputeLexer.DIV),
            Set.of(MaxComputeLexer.CARET));

    private final Nodes nodes;
    private final QueryBuilder queries;
    private final OperandBuilder operands;
    private final CallBuilder calls;

    ExpressionBuilder(Nodes nodes, QueryBuilder queries) {
        this.nodes = nodes;
        this.queries = queries;
        this.calls = new CallBuilder(nodes, this, queries);
        this.operands = new OperandBuilder(nodes, this, queries, calls);
    }

    CallBuilder calls() {
        return calls;
    }

    Expression expression(ExpressionContext context) {
        return context.getChildCount() == 1
                ? conjunction((ConjunctionContext) context.getChild(0))
                : chain(nodes.span(context), ChainOperator.OR, Nodes.map(context.conjunction(), this::conjunction));
    }

    @Nullable
    Expression optional(@Nullable ExpressionContext context) {
        return context == null ? null : expression(context);
    }

    @Nullable
    Expression where(@Nullable WhereClauseContext context) {
        return context == null ? null : expression(context.expression());
    }

    List<Expression> list(@Nullable ExpressionsContext context) {
        return context == null ? List.of() : Nodes.map(context.expression(), this::expression);
    }

    List<SortKey> sortKeys(@Nullable SortKeysContext context) {
        return context == null ? List.of() : Nodes.map(context.sortKey(), this::sortKey);
    }

    List<SortKey> orderBy(@Nullable OrderByContext context) {
        return context == null ? List.of() : sortKeys(context.sortKeys());
    }

    private SortKey sortKey(SortKeyContext context) {
        SortKey.Nulls nulls = context.NULLS() == null
                ? SortKey.Nulls.UNSPECIFIED
                : context.FIRST() != null ? SortKey.Nulls.FIRST : SortKey.Nulls.LAST;
        return new SortKey(nodes.span(context), expression(context.expression()), context.DESC() != null, nulls);
    }

    private Expression conjunction(ConjunctionContext context) {
        return context.getChildCount() == 1
                ? negation((NegationContext) context.getChild(0))
                : chain(nodes.span(context), ChainOperator.AND, Nodes.map(context.negation(), this::negation));
    }

    private Expression negation(NegationContext context) {
        if (context.getChildCount() == 1) {
            return tested((TestedContext) context.getChild(0));
        }
        return nodes.chain(context.getChildCount() - 1, context, () -> {
            Expression result = tested(context.tested());
            for (PredicateContext predicate : context.predicate()) {
                result = predicate(nodes.span(context.tested().getStart(), predicate.getStop()), result, predicate);
            }
            for (TerminalNode not : Lists.reverse(context.NOT())) {
                result =
                        new Expression.Unary(nodes.span(not.getSymbol(), context.getStop()), UnaryOperator.NOT, result);
            }
            return result;
        });
    }

    private Expression predicate(Span span, Expression left, PredicateContext context) {
        boolean negated = context.NOT() != null;
        if (context.comparison() != null) {
            return comparison(span, left, context);
        }
        if (context.DISTINCT() != null) {
            return nullSafeEqual(span, left, tested(context.tested(0)), !negated);
        }
        if (context.BETWEEN() != null) {
            return new Expression.Between(span, left, tested(context.tested(0)), tested(context.tested(1)), negated);
        }
        if (context.IN() != null) {
            return context.subquery() != null
                    ? new Expression.InQuery(span, left, queries.subquery(context.subquery()), negated)
                    : new Expression.InList(span, left, list(context.row().expressions()), negated);
        }
        List<Expression> patterns =
                context.row() != null ? list(context.row().expressions()) : List.of(tested(context.tested(0)));
        if (patterns.size() > 1) {
            nodes.repeat(span, patterns.size());
        }
        return chain(
                span,
                context.ALL() != null ? ChainOperator.AND : ChainOperator.OR,
                Nodes.map(
                        patterns,
                        pattern -> new Expression.Like(span, left, pattern, context.LIKE() == null, negated)));
    }

    private Expression comparison(Span span, Expression left, PredicateContext context) {
        BinaryOperator operator = operator(context.comparison().getStart());
        if (context.ALL() != null) {
            return quantified(
                    span,
                    left,
                    operator,
                    true,
                    context.subquery() != null
                            ? List.of(new Expression.Subquery(
                                    nodes.span(context.subquery()), queries.subquery(context.subquery())))
                            : list(context.row().expressions()));
        }
        Expression right = tested(context.tested(0));
        return right instanceof Expression.Call call && isQuantifier(call)
                ? quantified(span, left, operator, false, call.arguments())
                : new Expression.Binary(span, operator, left, right);
    }

    /** ANY is also an aggregate function, which {@code any(column)} is taken for. */
    private static boolean isQuantifier(Expression.Call call) {
        List<Expression> values = call.arguments();
        String name = call.name().last();
        return (name.equals("any") || name.equals("some"))
                && call.equals(Expression.Call.of(call.span(), name, values))
                && !values.isEmpty()
                && (values.size() > 1
                        || Children.own(values.get(0), Expression.Column.class).isEmpty());
    }

    private static Expression quantified(
            Span span, Expression left, BinaryOperator operator, boolean all, List<Expression> values) {
        if (operator == BinaryOperator.NULL_SAFE_EQUAL) {
            throw span.error(ErrorCode.SYNTAX, "<=> takes no ALL, ANY or SOME");
        }
        boolean isIn = operator == (all ? BinaryOperator.NOT_EQUAL : BinaryOperator.EQUAL);
        if (values.size() == 1 && values.get(0) instanceof Expression.Subquery rows) {
            return isIn
                    ? new Expression.InQuery(span, left, rows.query(), all)
                    : new Expression.Quantified(span, left, operator, all, rows);
        }
        return isIn
                ? new Expression.InList(span, left, values, all)
                : new Expression.Quantified(span, left, operator, all, new Expression.Row(span, values));
    }

    private Expression tested(TestedContext context) {
        Expression value = value((ValueContext) context.getChild(0));
        if (context.getChildCount() == 1) {
            return value;
        }
        Span span = nodes.span(context);
        boolean negated = context.NOT() != null;
        return context.NULL() != null
                ? new Expression.IsNull(span, value, negated)
                : nullSafeEqual(
                        span, value, new Literal.Bool(nodes.span(context.getStop()), context.TRUE() != null), negated);
    }

    Expression value(ValueContext context) {
        if (context.operators.isEmpty()) {
            return operands.operand((OperandContext) context.getChild(0));
        }
        return group(context, context.operand(), 0, context.operators.size(), 0);
    }

    /** The operands from {@code first} to {@code last}, between which no operator is looser than {@code level}. */
    private Expression group(ValueContext context, List<OperandContext> all, int first, int last, int level) {
        if (first == last) {
            return operands.operand(all.get(first));
        }
        List<Integer> ends = new ArrayList<>();
        for (int at = first; at < last; at++) {
            if (PRECEDENCE.get(level).contains(context.operators.get(at).getType())) {
                ends.add(at);
            }
        }
        if (ends.isEmpty()) {
            return group(context, all, first, last, level + 1);
        }
        ends.add(last);
        boolean flat = PRECEDENCE.get(level).contains(MaxComputeLexer.CONCAT);
        List<Expression> parts = nodes.chain(flat ? 1 : ends.size() - 1, all.get(first), () -> {
            List<Expression> built = new ArrayList<>();
            for (int i = 0; i < ends.size(); i++) {
                built.add(group(context, all, i == 0 ? first : ends.get(i - 1) + 1, ends.get(i), level + 1));
            }
            return built;
        });
        Token start = all.get(first).getStart();
        if (flat) {
            return chain(nodes.span(start, all.get(last).getStop()), ChainOperator.CONCAT, parts);
        }
        Expression result = parts.get(0);
        for (int i = 1; i < parts.size(); i++) {
            Span span = nodes.span(start, all.get(ends.get(i)).getStop());
            result =
                    new Expression.Binary(span, operator(context.operators.get(ends.get(i - 1))), result, parts.get(i));
        }
        return result;
    }

    private static Expression chain(Span span, ChainOperator operator, List<Expression> operands) {
        return operands.size() == 1 ? operands.get(0) : new Expression.Chain(span, operator, operands);
    }

    private static Expression nullSafeEqual(Span span, Expression left, Expression right, boolean negated) {
        Expression equal = new Expression.Binary(span, BinaryOperator.NULL_SAFE_EQUAL, left, right);
        return negated ? new Expression.Unary(span, UnaryOperator.NOT, equal) : equal;
    }

    static BinaryOperator operator(Token token) {
        return switch (token.getType()) {
            case MaxComputeLexer.PLUS -> BinaryOperator.ADD;
            case MaxComputeLexer.DASH -> BinaryOperator.SUBTRACT;
            case MaxComputeLexer.STAR -> BinaryOperator.MULTIPLY;
            case MaxComputeLexer.SLASH -> BinaryOperator.DIVIDE;
            case MaxComputeLexer.PERCENT -> BinaryOperator.MODULO;
            case MaxComputeLexer.DIV -> BinaryOperator.DIV;
            case MaxComputeLexer.AMPERSAND -> BinaryOperator.BIT_AND;
            case MaxComputeLexer.PIPE -> BinaryOperator.BIT_OR;
            case MaxComputeLexer.CARET -> BinaryOperator.BIT_XOR;
            case MaxComputeLexer.EQ -> BinaryOperator.EQUAL;
            case MaxComputeLexer.NEQ -> BinaryOperator.NOT_EQUAL;
            case MaxComputeLexer.NULL_SAFE_EQ -> BinaryOperator.NULL_SAFE_EQUAL;
            case MaxComputeLexer.LT -> BinaryOperator.LESS;
            case MaxComputeLexer.LTE -> BinaryOperator.LESS_OR_EQUAL;
            case MaxComputeLexer.GT -> BinaryOperator.GREATER;
            case MaxComputeLexer.GTE -> BinaryOperator.GREATER_OR_EQUAL;
            default -> throw new IllegalArgumentException("not an operator: " + token);
        };
    }
}
