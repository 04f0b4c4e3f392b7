package dev.daybreak.sql.print;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.function.AggregateClauses;
import dev.daybreak.sql.function.Casts;
import dev.daybreak.sql.function.Closeness;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.function.ExternalCall;
import dev.daybreak.sql.function.Printed;
import dev.daybreak.sql.function.Snippet;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Frame;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Over;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Effort;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Prints expressions, each in a form that needs no parentheses around it. */
final class ExprPrinter implements Expr.Visitor<String> {
    private static final Snippet AND_THEN = new Snippet("CASE WHEN NOT {a} THEN FALSE ELSE {a} AND {b} END");
    private static final Snippet OR_ELSE = new Snippet("CASE WHEN {a} THEN TRUE ELSE {a} OR {b} END");

    private final Dialect dialect;
    private final Function<Relation, String> queries;
    private final ShortDecimals shortDecimals;

    ExprPrinter(Dialect dialect, Function<Relation, String> queries, Function<Field, Optional<BigDecimal>> largest) {
        this.dialect = dialect;
        this.queries = queries;
        this.shortDecimals = new ShortDecimals(largest, this::print);
    }

    String print(Expr expression) {
        String sql = expression.accept(this);
        Effort.spend(1 + sql.length() / 4);
        return sql;
    }

    List<String> print(List<Expr> expressions) {
        return expressions.stream().map(this::print).toList();
    }

    /** The condition of a filter or a join, whose terms an engine may test in any order. {@link Guards} has seen to that. */
    String condition(Expr condition) {
        return condition instanceof Expr.And and ? enclosed(and.terms(), " AND ") : print(condition);
    }

    String name(Field field) {
        return dialect.quote(field.name() + "#" + field.id());
    }

    String order(List<Ordering> keys) {
        return keys.stream()
                .map(key -> print(key.value())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                .collect(joining(", "));
    }

    @Override
    public String visit(Expr.Constant constant) {
        return dialect.literal(constant.value(), constant.type());
    }

    @Override
    public String visit(Expr.Ref ref) {
        return name(ref.field());
    }

    @Override
    public String visit(Expr.Cast cast) {
        return Casts.render(dialect, argument(cast.operand()), cast.operand().type(), cast.type(), cast.mode());
    }

    @Override
    public String visit(Expr.Member member) {
        return dialect.field(print(member.struct()), member.name());
    }

    @Override
    public String visit(Expr.Call call) {
        return inShortDecimals(call)
                .map(sql -> "CAST(" + sql + " AS " + dialect.typeName(call.type()) + ")")
                .orElseGet(() -> call.function().render(dialect, arguments(call.arguments())));
    }

    @Override
    public String visit(Expr.Aggregation call) {
        List<AggregateClauses.Key> order = call.order().stream()
                .map(key -> new AggregateClauses.Key(argument(key.value()), key.descending(), key.nullsFirst()))
                .toList();
        AggregateClauses clauses = new AggregateClauses(
                call.distinct(),
                order,
                call.filter().map(this::argument),
                call.over().map(this::window));
        return call.function().render(dialect, summands(call).orElseGet(() -> arguments(call.arguments())), clauses);
    }

    /** A sum is as wide as can be whatever it adds up, so a short decimal need not be widened for it. */
    private Optional<List<Printed>> summands(Expr.Aggregation call) {
        if (!call.function().name().equals("sum") || ExternalCall.binds(call.function())) {
            return Optional.empty();
        }
        Expr value = call.arguments().get(0);
        return inShortDecimals(value).map(sql -> List.of(new Printed(sql, copying(value))));
    }

    private Optional<String> inShortDecimals(Expr value) {
        return dialect == Dialect.DUCKDB ? shortDecimals.print(value) : Optional.empty();
    }

    /** Bit by bit, since Spark's own GROUPING_ID insists on all the keys in their order. */
    @Override
    public String visit(Expr.GroupingId id) {
        String bits = "";
        for (Expr key : id.keys()) {
            String bit = "CAST(grouping(" + print(key) + ") AS BIGINT)";
            bits = bits.isEmpty() ? bit : "(" + bits + " * 2 + " + bit + ")";
        }
        return bits;
    }

    @Override
    public String visit(Expr.Compare compare) {
        if (compare.closeness() != Closeness.SAME_KEY) {
            return FloatingComparison.print(dialect, compare, this::comparedNumber);
        }
        return "(" + print(compare.left()) + " " + compare.operator().sql() + " " + print(compare.right()) + ")";
    }

    @Override
    public String visit(Expr.And and) {
        return inOrder(and.terms(), " AND ", AND_THEN);
    }

    @Override
    public String visit(Expr.Or or) {
        return inOrder(or.terms(), " OR ", OR_ELSE);
    }

    @Override
    public String visit(Expr.Not not) {
        return "(NOT " + print(not.operand()) + ")";
    }

    @Override
    public String visit(Expr.IsNull isNull) {
        return "(" + print(isNull.operand()) + " IS NULL)";
    }

    @Override
    public String visit(Expr.In in) {
        return "(" + print(in.operand()) + " IN " + enclosed(in.values(), ", ") + ")";
    }

    @Override
    public String visit(Expr.Case choice) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i < choice.conditions().size(); i++) {
            sql.append(" WHEN ").append(print(choice.conditions().get(i)));
            sql.append(" THEN ").append(print(choice.results().get(i)));
        }
        return sql.append(" ELSE ")
                .append(print(choice.otherwise()))
                .append(" END")
                .toString();
    }

    @Override
    public String visit(Expr.Lambda lambda) {
        return dialect.lambda(lambda.parameters().stream().map(this::name).toList(), print(lambda.body()));
    }

    @Override
    public String visit(Expr.Subquery subquery) {
        String query = "(" + queries.apply(subquery.relation()) + ")";
        return switch (subquery.kind()) {
            case SCALAR -> query;
            case EXISTS -> "(EXISTS " + query + ")";
            case IN ->
                dialect == Dialect.DUCKDB && subquery.probes().size() > 1 && Trees.isCorrelated(subquery.relation())
                        ? rowIn(subquery, query)
                        : "(" + enclosed(subquery.probes(), ", ") + " IN " + query + ")";
        };
    }

    @Override
    public String visit(Expr.LatestPartition latest) {
        return "max_pt(" + dialect.string(latest.table().toString()) + ")";
    }

    /** DuckDB computes all terms of an AND or OR, so one that can fail is put where a settled result skips it. */
    private String inOrder(List<Expr> terms, String operator, Snippet lazily) {
        int guards = 1;
        while (dialect == Dialect.DUCKDB && guards < terms.size() && !Trees.mayFail(terms.get(guards))) {
            guards++;
        }
        if (dialect == Dialect.SPARK || guards >= terms.size()) {
            return enclosed(terms, operator);
        }
        List<Expr> first = terms.subList(0, guards);
        List<Expr> rest = terms.subList(guards, terms.size());
        // A long guard is named by a lambda, in which DuckDB takes neither a subquery nor a window.
        Printed.Copying copying = rest.stream().anyMatch(term -> Trees.anyMatch(term, ExprPrinter::isBarredFromLambdas))
                ? Printed.Copying.ALWAYS
                : copying(Conditions.all(first));
        return lazily.render(
                dialect,
                new Printed(enclosed(first, operator), copying),
                Printed.stable(inOrder(rest, operator, lazily)));
    }

    private static boolean isBarredFromLambdas(Expr part) {
        return part instanceof Expr.Subquery || part instanceof Expr.Aggregation;
    }

    private List<Printed> arguments(List<Expr> expressions) {
        return expressions.stream().map(this::argument).toList();
    }

    private Printed argument(Expr expression) {
        return new Printed(print(expression), copying(expression));
    }

    /** A converted column is copied however long it is. Named by a lambda, it would hide a range from a join. */
    private Printed comparedNumber(Expr number) {
        return number instanceof Expr.Cast cast && cast.operand() instanceof Expr.Ref
                ? new Printed(print(number), Printed.Copying.ALWAYS)
                : argument(number);
    }

    private static Printed.Copying copying(Expr expression) {
        if (expression instanceof Expr.Constant) {
            return Printed.Copying.ALWAYS;
        }
        if (Trees.isVolatile(expression) || Trees.anyMatch(expression, Expr.Subquery.class::isInstance)) {
            return Printed.Copying.NEVER;
        }
        // An engine computes what has no column in it ahead of time.
        return !(expression instanceof Expr.Ref) && Trees.anyMatch(expression, Expr.Ref.class::isInstance)
                ? Printed.Copying.IF_SHORT_AND_OUTSIDE_LAMBDAS
                : Printed.Copying.IF_SHORT;
    }

    /** IN by its definition, since DuckDB has no correlated IN of several columns. */
    private String rowIn(Expr.Subquery subquery, String query) {
        List<Field> fields = subquery.relation().fields();
        String equal = print(Conditions.all(IntStream.range(0, fields.size())
                .<Expr>mapToObj(i -> new Expr.Compare(
                        SqlComparison.EQUAL,
                        subquery.probes().get(i),
                        fields.get(i).ref()))
                .toList()));
        return "(SELECT CASE WHEN bool_or(%1$s) THEN TRUE WHEN bool_or(%1$s IS NULL) THEN NULL ELSE FALSE END FROM %2$s AS candidates)"
                .formatted(equal, query);
    }

    private AggregateClauses.Window window(Over over) {
        return new AggregateClauses.Window(
                over.partition().isEmpty() ? "" : "PARTITION BY " + String.join(", ", print(over.partition())),
                over.order().isEmpty() ? "" : "ORDER BY " + order(over.order()),
                over.frame().map(ExprPrinter::frame).orElse(""));
    }

    private static String frame(Frame frame) {
        return frame.unit() + " BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end())
                + (frame.exclusion() == Frame.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
    }

    private static String bound(Frame.Bound bound) {
        return switch (bound.side()) {
            case PRECEDING, FOLLOWING ->
                bound.timeUnit()
                                .map(unit -> "INTERVAL '" + bound.offset() + "' " + unit)
                                .orElse(bound.offset().toPlainString())
                        + " " + bound.side();
            case UNBOUNDED_PRECEDING, CURRENT_ROW, UNBOUNDED_FOLLOWING -> words(bound.side());
        };
    }

    private static String words(Enum<?> keyword) {
        return keyword.name().replace('_', ' ');
    }

    private String enclosed(List<Expr> expressions, String separator) {
        return "(" + String.join(separator, print(expressions)) + ")";
    }
}
