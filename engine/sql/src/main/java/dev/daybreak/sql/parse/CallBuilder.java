package dev.daybreak.sql.parse;

import dev.daybreak.sql.parse.MaxComputeParser.ArgumentContext;
import dev.daybreak.sql.parse.MaxComputeParser.CallContext;
import dev.daybreak.sql.parse.MaxComputeParser.ExpressionContext;
import dev.daybreak.sql.parse.MaxComputeParser.FrameBoundContext;
import dev.daybreak.sql.parse.MaxComputeParser.FrameContext;
import dev.daybreak.sql.parse.MaxComputeParser.QualifiedNameContext;
import dev.daybreak.sql.parse.MaxComputeParser.WindowContext;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.syntax.Window;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds calls and their windows, and turns SQL's keyword forms of EXTRACT, SUBSTRING and TRIM into plain calls. */
final class CallBuilder {
    private static final Set<String> DATE_FIELDS =
            Set.of("year", "quarter", "month", "day", "hour", "minute", "second", "dayofweek", "dayofyear", "isoyear");

    private final Nodes nodes;
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;

    CallBuilder(Nodes nodes, ExpressionBuilder expressions, QueryBuilder queries) {
        this.nodes = nodes;
        this.expressions = expressions;
        this.queries = queries;
    }

    /** A call, or a cast in the form of one such as {@code bigint(x)}. */
    Expression value(CallContext context) {
        Expression.Call call = call(context);
        String name = call.name().toString();
        Optional<DataType> type = TypeBuilder.named(name);
        return type.isPresent() && !name.equals("date") && call.arguments().size() == 1 && context.getChildCount() == 4
                ? new Expression.Cast(call.span(), call.arguments().get(0), type.get(), false)
                : call;
    }

    Expression.Call call(CallContext context) {
        Span span = nodes.span(context);
        QualifiedName name = name(context);
        List<ArgumentContext> written = context.argument();
        List<Expression> arguments = written.isEmpty() && context.subquery() != null
                ? List.of(new Expression.Subquery(nodes.span(context.subquery()), queries.subquery(context.subquery())))
                : Nodes.map(written, this::argument);
        for (ArgumentContext argument : written) {
            if (argument.getChildCount() > 1 && argument.newName() != null) {
                if (!name.toString().equals("struct") || context.OVER() != null) {
                    throw nodes.span(argument.AS().getSymbol())
                            .error(
                                    ErrorCode.SYNTAX,
                                    "unexpected AS in the call of " + name + "; is a ) missing before it?");
                }
                return namedStruct(span, written, arguments);
            }
        }
        if (endsAfterArguments(context, written)) {
            return new Expression.Call(span, name, false, arguments, List.of(), null, false, null);
        }
        if (context.from != null || context.side != null) {
            return keywordForm(context, name, arguments);
        }
        if (context.orderBy().size() > 1) {
            throw nodes.span(context.orderBy(1)).error(ErrorCode.SYNTAX, "the call already has an ORDER BY");
        }
        return new Expression.Call(
                span,
                name,
                context.DISTINCT() != null,
                arguments,
                expressions.orderBy(context.orderBy(0)),
                expressions.where(context.whereClause()),
                context.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null),
                over(context));
    }

    /** Whether it is just a name, brackets, arguments and commas. Most calls are, and need no search for other clauses. */
    private static boolean endsAfterArguments(CallContext context, List<ArgumentContext> arguments) {
        return !arguments.isEmpty() && context.getChildCount() == 2 * arguments.size() + 2;
    }

    /**
     * MaxCompute writes another project's function as {@code project:f}. A parameter that is called keeps its
     * {@code @}.
     */
    private QualifiedName name(CallContext context) {
        if (context.getChild(0) instanceof QualifiedNameContext own) {
            return nodes.qualifiedName(own);
        }
        if (context.VARIABLE() != null) {
            Name parameter = variable(context.VARIABLE());
            return new QualifiedName(parameter.span(), List.of(parameter.value()));
        }
        QualifiedName own = nodes.qualifiedName(context.qualifiedName());
        Name project = nodes.name(context.bareName());
        return new QualifiedName(project.span().through(own.span()), List.of(project.value(), own.last()));
    }

    private Name variable(TerminalNode token) {
        Span span = nodes.span(token.getSymbol());
        return new Name(span, span.text());
    }

    /** {@code STRUCT(1 AS a, b)}: a field without AS is called after its column, or else its place. */
    private Expression.Call namedStruct(Span span, List<ArgumentContext> fields, List<Expression> values) {
        List<Expression> arguments = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Expression value = values.get(i);
            String own =
                    value instanceof Expression.Column column ? column.last().value() : "col" + (i + 1);
            arguments.add(new Literal.Text(
                    value.span(),
                    fields.get(i).AS() == null
                            ? own
                            : nodes.name(fields.get(i).newName()).value()));
            arguments.add(value);
        }
        return Expression.Call.of(span, "named_struct", arguments);
    }

    private Expression.Call keywordForm(CallContext context, QualifiedName name, List<Expression> before) {
        Span span = nodes.span(context);
        boolean plainBrackets = context.from != null
                && context.DISTINCT() == null
                && context.orderBy().isEmpty()
                && context.OVER() == null
                && context.FILTER() == null;
        List<Expression> arguments = new ArrayList<>(before);
        String function = name.toString();
        if (plainBrackets && function.equals("trim") && before.size() <= 1 && context.length == null) {
            arguments.add(0, expressions.expression(context.from));
            return Expression.Call.of(
                    span,
                    context.LEADING() != null ? "ltrim" : context.TRAILING() != null ? "rtrim" : "trim",
                    arguments);
        }
        if (plainBrackets && context.side == null && before.size() == 1) {
            if (function.equals("substring") || function.equals("substr")) {
                arguments.addAll(Nodes.map(context.expression(), expressions::expression));
                return Expression.Call.of(span, function, arguments);
            }
            if (function.equals("extract") && context.length == null) {
                return Expression.Call.of(
                        span, dateField(before.get(0)), List.of(expressions.expression(context.from)));
            }
        }
        Token keyword = context.side != null ? context.side : context.FROM().getSymbol();
        throw nodes.span(keyword)
                .error(
                        ErrorCode.SYNTAX,
                        "unexpected " + keyword.getText() + " in the call of " + name + "; is a ) missing before it?");
    }

    private static String dateField(Expression field) {
        String name = field.span().text().toLowerCase(Locale.ROOT);
        if (!DATE_FIELDS.contains(name)) {
            throw field.error(ErrorCode.SYNTAX, "EXTRACT takes YEAR, QUARTER, MONTH, DAY, HOUR, MINUTE or SECOND");
        }
        return name;
    }

    private Expression argument(ArgumentContext context) {
        if (context.getChildCount() == 1 && context.getChild(0) instanceof ExpressionContext plain) {
            return expressions.expression(plain);
        }
        if (context.STAR() != null) {
            return new Expression.Star(
                    nodes.span(context), Nodes.optional(context.qualifiedName(), nodes::qualifiedName));
        }
        Expression value = expressions.expression(context.expression());
        if (context.FUNCTION() != null) {
            return new Expression.Lambda(nodes.span(context), Nodes.map(context.VARIABLE(), this::variable), value);
        }
        if (context.ARROW() == null) {
            return value;
        }
        List<Name> parameters =
                context.name() != null ? List.of(nodes.name(context.name())) : nodes.names(context.nameList());
        return new Expression.Lambda(nodes.span(context), parameters, value);
    }

    private @Nullable Window over(CallContext context) {
        if (context.name() != null) {
            return new Window(nodes.span(context.name()), nodes.name(context.name()), List.of(), List.of(), null);
        }
        return Nodes.optional(context.window(), this::window);
    }

    Window window(WindowContext context) {
        return new Window(
                nodes.span(context),
                nodes.optionalName(context.name()),
                expressions.list(context.expressions()),
                expressions.sortKeys(context.sortKeys()),
                Nodes.optional(context.frame(), this::frame));
    }

    private Window.Frame frame(FrameContext context) {
        Window.Exclusion exclusion = switch (context.getStop().getType()) {
            case MaxComputeLexer.GROUP -> Window.Exclusion.GROUP;
            case MaxComputeLexer.TIES -> Window.Exclusion.TIES;
            default -> context.CURRENT() != null ? Window.Exclusion.CURRENT_ROW : Window.Exclusion.NO_OTHERS;
        };
        return new Window.Frame(
                Window.Unit.valueOf(context.unit.getText().toUpperCase(Locale.ROOT)),
                bound(context.frameBound(0)),
                context.BETWEEN() != null
                        ? bound(context.frameBound(1))
                        : new Window.Bound(Window.Edge.CURRENT_ROW, null),
                exclusion);
    }

    private Window.Bound bound(FrameBoundContext context) {
        if (context.CURRENT() != null) {
            return new Window.Bound(Window.Edge.CURRENT_ROW, null);
        }
        boolean preceding = context.PRECEDING() != null;
        if (context.UNBOUNDED() != null) {
            return new Window.Bound(
                    preceding ? Window.Edge.UNBOUNDED_PRECEDING : Window.Edge.UNBOUNDED_FOLLOWING, null);
        }
        return new Window.Bound(
                preceding ? Window.Edge.PRECEDING : Window.Edge.FOLLOWING, expressions.value(context.value()));
    }
}
