package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Effort;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.BinaryOperator;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.SortKey;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Resolves the expressions of one clause over one scope. */
final class ExpressionResolver implements Expression.Visitor<Expr> {
    private final Environment environment;
    private final Scope scope;
    private final Clause clause;
    private final Context context;
    private final Conversions conversions;

    ExpressionResolver(Environment environment, Scope scope, Clause clause) {
        this.environment = environment;
        this.scope = scope;
        this.clause = clause;
        this.context = environment.context();
        this.conversions = context.conversions;
    }

    Expr resolve(Expression expression) {
        Map<Expression, Expr> groupKeys = clause.aliases().groupKeys();
        Expr key = groupKeys.isEmpty() ? null : groupKeys.get(expression);
        Expr resolved = key == null ? expression.accept(this) : key;
        if (Effort.isBounded()) {
            payFor(resolved);
        }
        return resolved;
    }

    /** Walks it as if its shared parts were written out, so one that is too large never gets to be compared or hashed. */
    private static void payFor(Expr resolved) {
        Effort.spend(Effort.BUILDING);
        Trees.walk(resolved, part -> {
            if (part instanceof Expr.Subquery subquery) {
                Trees.walk(subquery.relation(), relation -> {});
            }
        });
    }

    List<Expr> resolveAll(List<Expression> expressions) {
        List<Expr> resolved = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            resolved.add(resolve(expression));
        }
        return List.copyOf(resolved);
    }

    Expr condition(Expression expression) {
        return conversions.condition(resolve(expression), expression);
    }

    Ordering ordering(SortKey key) {
        return new Ordering(resolve(key.expression()), key.descending(), key.nullsFirst());
    }

    CallResolver calls() {
        return new CallResolver(environment, scope, clause);
    }

    @Override
    public Expr visit(Expression.Column node) {
        return new ColumnResolver(context, scope, clause).resolve(node);
    }

    @Override
    public Expr visit(Expression.Variable node) {
        if (environment.bindings().variable(node.name()) instanceof Bindings.Computed computed) {
            return computed.value();
        }
        if (!(environment.bindings().variable(node.name()) instanceof Bindings.Value variable)) {
            return predicates().scalar(node);
        }
        Environment definition = environment.ofDefinition(variable.around());
        Expr written = context.inDefinition(
                node,
                () -> definition
                        .expressions(definition.noColumns(), Clause.perRow("a variable"))
                        .resolve(variable.expression()));
        Relation row = new Relation.Project(Relations.ONE_ROW, List.of(context.assign("value", written)));
        context.variableInputs.requireUnwritten(node.name(), variable.around(), row);
        Expr value = context.sameRows.of(variable, row).orElse(written);
        return variable.type() == null
                ? value
                : conversions.assigned(value, new Column("@" + node.name(), variable.type()), variable.expression());
    }

    @Override
    public Expr visit(Expression.Field node) {
        return new ColumnResolver(context, scope, clause).member(resolve(node.base()), node.name());
    }

    @Override
    public Expr visit(Expression.Subscript node) {
        return operator("[]", List.of(node.base(), node.index()), node);
    }

    @Override
    public Expr visit(Expression.Unary node) {
        return switch (node.operator()) {
            case NOT -> new Expr.Not(condition(node.operand()));
            case MINUS, PLUS, BIT_NOT ->
                node.operand() instanceof Literal.Numeric number
                                && node.operator().symbol().equals("-")
                        ? Literals.number(number, true, context.settings.secondEdition())
                        : operator(node.operator().symbol(), List.of(node.operand()), node);
        };
    }

    @Override
    public Expr visit(Expression.Binary node) {
        if (node.operator().isComparison()) {
            return predicates().compare(node);
        }
        boolean adds = node.operator() == BinaryOperator.ADD;
        if (node.right() instanceof Expression.Interval interval
                && (adds || node.operator() == BinaryOperator.SUBTRACT)) {
            return shifted(node.left(), interval, adds);
        }
        if (node.left() instanceof Expression.Interval interval && adds) {
            return shifted(node.right(), interval, true);
        }
        List<Expr> operands = resolveAll(List.of(node.left(), node.right()));
        Expr folded = Literals.folded(node.operator(), operands.get(0), operands.get(1))
                .orElse(null);
        if (folded != null
                && (!context.mode.hive()
                        || operands.stream().anyMatch(operand -> operand.type().equals(folded.type())))) {
            return folded;
        }
        return Binder.call(context, node.operator().symbol().toLowerCase(Locale.ROOT), operands, node);
    }

    @Override
    public Expr visit(Expression.Chain node) {
        return switch (node.operator()) {
            case AND ->
                new Expr.And(node.operands().stream().map(this::condition).toList());
            case OR -> new Expr.Or(node.operands().stream().map(this::condition).toList());
            case CONCAT -> operator("concat", node.operands(), node);
        };
    }

    @Override
    public Expr visit(Expression.IsNull node) {
        return negatedIf(node.negated(), new Expr.IsNull(resolve(node.operand())));
    }

    @Override
    public Expr visit(Expression.Between node) {
        return negatedIf(node.negated(), predicates().between(node));
    }

    @Override
    public Expr visit(Expression.Like node) {
        String name = node.regex() ? "rlike" : "like";
        return negatedIf(node.negated(), operator(name, List.of(node.operand(), node.pattern()), node));
    }

    @Override
    public Expr visit(Expression.InList node) {
        return negatedIf(node.negated(), predicates().in(node));
    }

    @Override
    public Expr visit(Expression.InQuery node) {
        return negatedIf(node.negated(), predicates().in(node));
    }

    @Override
    public Expr visit(Expression.Quantified node) {
        return new QuantifierResolver(predicates(), node).resolve();
    }

    @Override
    public Expr visit(Expression.Exists node) {
        return predicates().exists(node);
    }

    @Override
    public Expr visit(Expression.Subquery node) {
        return predicates().scalar(node);
    }

    @Override
    public Expr visit(Expression.Row node) {
        return operator("struct", node.values(), node);
    }

    @Override
    public Expr visit(Expression.Case node) {
        if (node.operand() == null) {
            return choice(node, when -> condition(when.condition()));
        }
        return Volatility.once(
                context,
                resolve(node.operand()),
                operand -> choice(
                        node,
                        when -> conversions.compare(SqlComparison.EQUAL, operand, resolve(when.condition()), when)),
                node);
    }

    @Override
    public Expr visit(Expression.Cast node) {
        Conversions casts = node.trying() ? new Conversions(context.mode.trying()) : conversions;
        return casts.cast(resolve(node.operand()), node.type(), node);
    }

    @Override
    public Expr visit(Expression.Interval node) {
        throw node.error(
                ErrorCode.UNSUPPORTED, "an INTERVAL can only move a time, bound a RANGE or be the step of a sequence");
    }

    @Override
    public Expr visit(Expression.Lambda node) {
        throw node.error(ErrorCode.INVALID_STATEMENT, "a lambda can only be the argument of a function");
    }

    @Override
    public Expr visit(Expression.Call node) {
        return calls().value(node);
    }

    @Override
    public Expr visit(Expression.Star node) {
        throw node.error(ErrorCode.INVALID_STATEMENT, "* is not a value");
    }

    @Override
    public Expr visit(Literal.Null node) {
        return Literals.NULL;
    }

    @Override
    public Expr visit(Literal.Bool node) {
        return node.value() ? Conditions.TRUE : Conditions.FALSE;
    }

    @Override
    public Expr visit(Literal.Numeric node) {
        return Literals.number(node, false, context.settings.secondEdition());
    }

    @Override
    public Expr visit(Literal.Text node) {
        return Literals.text(node.value());
    }

    @Override
    public Expr visit(Literal.Bytes node) {
        return Binder.call(context, "unhex", List.of(Literals.text(node.hex())), node);
    }

    @Override
    public Expr visit(Literal.Typed node) {
        return Literals.typed(node);
    }

    private Expr operator(String name, List<Expression> operands, Node written) {
        return Binder.call(context, name, resolveAll(operands), written);
    }

    private Expr choice(Expression.Case node, Function<Expression.When, Expr> condition) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.When when : node.whens()) {
            conditions.add(condition.apply(when));
            results.add(resolve(when.result()));
        }
        results.add(node.otherwise() == null ? Literals.NULL : resolve(node.otherwise()));
        return conversions.choice(List.copyOf(conditions), results, node);
    }

    private Expr shifted(Expression date, Expression.Interval interval, boolean forward) {
        Interval shift = forward ? Interval.of(interval) : Interval.of(interval).negated();
        Expr start = resolve(date);
        boolean needsClock = start.type().isText() || (shift.isWithinDay() && start.type() == Primitive.DATE);
        Expr from = needsClock ? conversions.at(date).to(start, Primitive.TIMESTAMP) : start;
        return Binder.call(
                context,
                "dateadd",
                Stream.concat(Stream.of(from), shift.arguments().stream()).toList(),
                interval);
    }

    PredicateResolver predicates() {
        return new PredicateResolver(new Environment(context, environment.bindings(), scope), this);
    }

    private static Expr negatedIf(boolean negated, Expr condition) {
        return negated ? new Expr.Not(condition) : condition;
    }
}
