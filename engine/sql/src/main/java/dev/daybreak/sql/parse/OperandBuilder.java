package dev.daybreak.sql.parse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.daybreak.sql.parse.MaxComputeParser.AccessorContext;
import dev.daybreak.sql.parse.MaxComputeParser.CaseContext;
import dev.daybreak.sql.parse.MaxComputeParser.CastContext;
import dev.daybreak.sql.parse.MaxComputeParser.ColumnContext;
import dev.daybreak.sql.parse.MaxComputeParser.ConstantContext;
import dev.daybreak.sql.parse.MaxComputeParser.ExistsContext;
import dev.daybreak.sql.parse.MaxComputeParser.IntervalContext;
import dev.daybreak.sql.parse.MaxComputeParser.InvocationContext;
import dev.daybreak.sql.parse.MaxComputeParser.LiteralContext;
import dev.daybreak.sql.parse.MaxComputeParser.OperandContext;
import dev.daybreak.sql.parse.MaxComputeParser.ParenthesizedContext;
import dev.daybreak.sql.parse.MaxComputeParser.ScalarSubqueryContext;
import dev.daybreak.sql.parse.MaxComputeParser.VariableContext;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.UnaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Builds the expressions that need no brackets around them: literals, columns, CASE, CAST and the like. */
final class OperandBuilder extends MaxComputeParserBaseVisitor<Expression> {
    private static final Set<String> BARE_FUNCTIONS = Set.of("current_date", "current_timestamp");
    private static final Set<String> INTERVAL_UNITS =
            Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    private static final int MOST_DIGITS = 400;
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final Pattern NUMBER = Pattern.compile(
            "(\\d{1," + MOST_DIGITS + "}+(?:\\.\\d{0," + MOST_DIGITS + "})?(?:E[+-]?\\d{1,3})?)([YSLFD]?|BD)");

    private final Nodes nodes;
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;
    private final CallBuilder calls;

    OperandBuilder(Nodes nodes, ExpressionBuilder expressions, QueryBuilder queries, CallBuilder calls) {
        this.nodes = nodes;
        this.expressions = expressions;
        this.queries = queries;
        this.calls = calls;
    }

    Expression operand(OperandContext context) {
        if (context.getChildCount() == 1) {
            return context.getChild(0).accept(this);
        }
        return nodes.chain(context.getChildCount() - 1, context, () -> {
            Expression result = context.primary().accept(this);
            for (AccessorContext accessor : context.accessor()) {
                result = access(nodes.span(context.primary().getStart(), accessor.getStop()), result, accessor);
            }
            for (Token sign : Lists.reverse(context.signs)) {
                UnaryOperator operator = switch (sign.getType()) {
                    case MaxComputeLexer.PLUS -> UnaryOperator.PLUS;
                    case MaxComputeLexer.DASH -> UnaryOperator.MINUS;
                    default -> UnaryOperator.BIT_NOT;
                };
                result = new Expression.Unary(nodes.span(sign, context.getStop()), operator, result);
            }
            return result;
        });
    }

    private Expression access(Span span, Expression base, AccessorContext context) {
        if (context.member() == null) {
            return new Expression.Subscript(span, base, expressions.expression(context.expression()));
        }
        Name member = nodes.name(context.member());
        if (base instanceof Expression.Column column) {
            List<Name> parts = new ArrayList<>(column.parts());
            parts.add(member);
            return new Expression.Column(span, parts);
        }
        return new Expression.Field(span, base, member);
    }

    @Override
    public Expression visitConstant(ConstantContext constant) {
        LiteralContext context = constant.literal();
        Span span = nodes.span(context);
        return switch (context.getStart().getType()) {
            case MaxComputeLexer.NULL -> new Literal.Null(span);
            case MaxComputeLexer.TRUE -> new Literal.Bool(span, true);
            case MaxComputeLexer.FALSE -> new Literal.Bool(span, false);
            case MaxComputeLexer.STRING -> nodes.text(context.text());
            case MaxComputeLexer.DOT -> number(span, "0" + context.getText());
            case MaxComputeLexer.NUMBER, MaxComputeLexer.SUFFIXED_INTEGER -> number(span, span.text());
            case MaxComputeLexer.DECIMAL ->
                decimal(span, nodes.text(context.text()).value());
            case MaxComputeLexer.BINARY_STRING -> {
                String hex = span.text().substring(2, span.text().length() - 1).toUpperCase(Locale.ROOT);
                yield new Literal.Bytes(span, hex.length() % 2 == 0 ? hex : "0" + hex);
            }
            default ->
                new Literal.Typed(
                        span,
                        Literal.Kind.valueOf(context.getStart().getText().toUpperCase(Locale.ROOT)),
                        nodes.text(context.text()).value());
        };
    }

    private static Expression decimal(Span span, String text) {
        return text.startsWith("-")
                ? new Expression.Unary(span, UnaryOperator.MINUS, number(span, text.substring(1) + "BD"))
                : number(span, text + "BD");
    }

    private static Literal number(Span span, String text) {
        if (text.length() <= MOST_DIGITS && DIGIT.matchesAllOf(text) && !text.isEmpty()) {
            return new Literal.Numeric(span, text, Literal.Suffix.NONE);
        }
        Matcher number = NUMBER.matcher(text.toUpperCase(Locale.ROOT));
        if (!number.matches()) {
            throw span.error(ErrorCode.SYNTAX, "this is not a number that any type can hold");
        }
        String digits = number.group(1);
        String letters = number.group(2);
        for (Literal.Suffix suffix : Literal.Suffix.values()) {
            if (suffix.letters().equals(letters)) {
                return new Literal.Numeric(span, digits, suffix);
            }
        }
        throw new IllegalStateException("no suffix " + letters);
    }

    @Override
    public Expression visitInterval(IntervalContext context) {
        Span span = nodes.span(context);
        Expression amount = context.NUMBER() != null
                ? number(span, context.NUMBER().getText())
                : new Literal.Text(span, nodes.string(context.STRING().getSymbol()));
        return new Expression.Interval(
                span,
                context.DASH() == null ? amount : new Expression.Unary(span, UnaryOperator.MINUS, amount),
                unit(context.unit) + (context.lastUnit == null ? "" : " to " + unit(context.lastUnit)));
    }

    private String unit(Token token) {
        String unit = CharMatcher.is('s').trimTrailingFrom(nodes.name(token).value());
        if (!INTERVAL_UNITS.contains(unit)) {
            throw nodes.span(token)
                    .error(
                            ErrorCode.SYNTAX,
                            "an INTERVAL has no unit " + token.getText()
                                    + Suggestions.didYouMean(unit, INTERVAL_UNITS));
        }
        return unit;
    }

    @Override
    public Expression visitCase(CaseContext context) {
        return new Expression.Case(
                nodes.span(context),
                expressions.optional(context.subject),
                Nodes.map(
                        context.when(),
                        when -> new Expression.When(
                                nodes.span(when),
                                expressions.expression(when.condition),
                                expressions.expression(when.result))),
                expressions.optional(context.otherwise));
    }

    @Override
    public Expression visitCast(CastContext context) {
        return new Expression.Cast(
                nodes.span(context),
                expressions.expression(context.expression()),
                new TypeBuilder(nodes).type(context.dataType()),
                context.CAST() == null);
    }

    @Override
    public Expression visitExists(ExistsContext context) {
        return new Expression.Exists(nodes.span(context), queries.subquery(context.subquery()));
    }

    @Override
    public Expression visitInvocation(InvocationContext context) {
        return calls.value(context.call());
    }

    @Override
    public Expression visitColumn(ColumnContext context) {
        Name name = nodes.name(context);
        if (context.getStart().getType() == MaxComputeLexer.IDENTIFIER && BARE_FUNCTIONS.contains(name.value())) {
            return Expression.Call.of(name.span(), name.value(), List.of());
        }
        return new Expression.Column(name.span(), List.of(name));
    }

    @Override
    public Expression visitVariable(VariableContext context) {
        return new Expression.Variable(nodes.span(context), nodes.name(context));
    }

    @Override
    public Expression visitScalarSubquery(ScalarSubqueryContext context) {
        return new Expression.Subquery(nodes.span(context), queries.subquery(context.subquery()));
    }

    @Override
    public Expression visitParenthesized(ParenthesizedContext context) {
        List<Expression> values = expressions.list(context.row().expressions());
        return values.size() == 1 ? values.get(0) : new Expression.Row(nodes.span(context), values);
    }
}
