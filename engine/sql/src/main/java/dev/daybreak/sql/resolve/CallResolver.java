package dev.daybreak.sql.resolve;

import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Window;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves calls, and checks that each kind of function stands where it may. */
record CallResolver(Environment environment, Scope scope, Clause clause) {
    private static final Set<String> GROUPING = Set.of("grouping", "grouping_id");
    private static final Set<String> SKIPS_NULLS_ON_REQUEST = Set.of("first_value", "last_value", "nth_value");

    boolean givesRows(Expression.Call call) {
        return kindIfKnown(call).equals(Optional.of(FunctionKind.TABLE));
    }

    /** All that can be checked of a call whose arguments have no known types. */
    void requireKnown(Expression.Call call) {
        if (environment.context().schemas.findFunction(call.name().last()).isEmpty()
                && !new SqlFunctions(environment).defines(call)
                && !GROUPING.contains(call.name().last())
                && !SchemaFunctions.NAMES.contains(call.name().last())) {
            kind(call);
        }
    }

    /** A table function's rows, as an array of structs. */
    Expr rows(Expression.Call call, int columnsNamed) {
        if (kind(call) != FunctionKind.TABLE) {
            throw call.error(ErrorCode.INVALID_STATEMENT, call.name() + " is not a table function such as explode");
        }
        requirePlain(call);
        return bind(call, clause, columnsNamed).asCall();
    }

    Expr value(Expression.Call call) {
        String name = call.name().last();
        if (new SqlFunctions(environment).defines(call)) {
            requirePlain(call);
            return new SqlFunctions(environment).resolve(call, expressions(clause));
        }
        if (GROUPING.contains(name)) {
            requirePlain(call);
            requireAllowed(clause.allowsAggregates(), call, "aggregate");
            List<Expr> keys = expressions(clause.insideAggregate(name)).resolveAll(call.arguments());
            return environment.context().writtenAt(call, new Expr.GroupingId(keys));
        }
        if (SchemaFunctions.NAMES.contains(name)) {
            requirePlain(call);
            return new SchemaFunctions(
                            environment.context(), call, expressions(clause).resolveAll(call.arguments()))
                    .value();
        }
        FunctionKind kind = kind(call);
        return switch (kind) {
            case SCALAR -> {
                requirePlain(call);
                yield bind(call, clause, 0).asCall();
            }
            case AGGREGATE, WINDOW -> aggregation(call, kind);
            case TABLE ->
                throw call.error(
                        ErrorCode.INVALID_STATEMENT,
                        name + " returns rows, so it must be a whole item of the select list or in a LATERAL VIEW");
        };
    }

    private Expr aggregation(Expression.Call call, FunctionKind kind) {
        String name = call.name().last();
        Window window = call.over();
        if (window == null) {
            if (kind == FunctionKind.WINDOW) {
                throw call.error(ErrorCode.INVALID_STATEMENT, "the window function " + name + " needs OVER (...)");
            }
            requireAllowed(clause.allowsAggregates(), call, "aggregate");
        } else {
            requireAllowed(clause.allowsWindows(), call, "window");
        }
        if (kind == FunctionKind.WINDOW
                && (call.distinct() || call.filter() != null || !call.order().isEmpty())) {
            throw call.error(ErrorCode.INVALID_STATEMENT, name + " takes no DISTINCT, FILTER or WITHIN GROUP");
        }
        Clause inside = window == null ? clause.insideAggregate(name) : clause.insideWindow(name);
        ExpressionResolver expressions = expressions(inside);
        Binder.Bound bound = bind(call, inside, 0);
        if (window == null && call.filter() == null && call.order().isEmpty()) {
            return new Expr.Aggregation(
                    bound.function(),
                    bound.arguments(),
                    call.distinct(),
                    List.of(),
                    Optional.empty(),
                    Optional.empty());
        }
        Optional<Expr> filter = Optional.ofNullable(call.filter()).map(expressions::condition);
        return new Expr.Aggregation(
                bound.function(),
                filter.map(condition -> guarded(bound.arguments(), condition)).orElse(bound.arguments()),
                call.distinct(),
                call.order().stream()
                        .map(expressions::ordering)
                        .filter(key -> !(key.value() instanceof Expr.Constant))
                        .toList(),
                filter,
                Optional.ofNullable(window)
                        .map(over -> new WindowResolver(expressions, clause.windows(), environment.context())
                                .resolve(over, bound.function())));
    }

    /** Engines compute arguments for every row, so one would fail on a bad value that FILTER is there to leave out. */
    private static List<Expr> guarded(List<Expr> arguments, Expr filter) {
        return arguments.stream()
                .map(argument -> (argument instanceof Expr.Ref
                                || Trees.freeFields(argument).isEmpty()
                                || Trees.isVolatile(filter))
                        ? argument
                        : new Expr.Case(List.of(filter), List.of(argument), new Expr.Constant(argument.type(), null)))
                .toList();
    }

    private Binder.Bound bind(Expression.Call call, Clause place, int columnsNamed) {
        String name = call.name().last();
        if (CharSearches.FUNCTIONS.contains(name)
                && !call.ignoreNulls()
                && environment.context().userFunction(call).isEmpty()) {
            return CharSearches.bind(
                    environment.context(), name, expressions(place).resolveAll(call.arguments()), call);
        }
        Binder binder = new Binder(environment.context());
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Lambda lambda) {
                binder.addLambda(lambda.parameters().size(), types -> lambda(lambda, types, place));
            } else if (argument instanceof Expression.Interval step && name.equals("sequence")) {
                Interval.of(step).arguments().forEach(binder::add);
            } else if (!(argument instanceof Expression.Star star)) {
                binder.add(expressions(place).resolve(argument));
            } else if (!name.equals("count") || call.distinct()) {
                scope.star(star.table(), star).forEach(column -> binder.add(column.value()));
            }
        }
        if (call.ignoreNulls()) {
            if (!SKIPS_NULLS_ON_REQUEST.contains(name)) {
                throw call.error(ErrorCode.UNSUPPORTED, "IGNORE NULLS is not supported for " + name);
            }
            binder.add(Conditions.TRUE);
        }
        Optional<ExternalFunction> own = environment.context().userFunction(call);
        return own.isPresent() ? binder.bind(own.get(), columnsNamed, call) : binder.bind(name, call);
    }

    private Expr.Lambda lambda(Expression.Lambda lambda, List<DataType> types, Clause place) {
        List<Field> parameters = new ArrayList<>();
        List<Scope.Entry> entries = new ArrayList<>();
        for (Name name : lambda.parameters()) {
            Field parameter = environment.context().field("x", types.get(parameters.size()));
            parameters.add(parameter);
            entries.add(new Scope.Entry("", name.value(), parameter.ref(), false));
        }
        Clause body =
                Clause.perRow("a lambda").named("a lambda", place.aliases().afterColumns());
        Expr value = environment.expressions(new Scope(entries, scope), body).resolve(lambda.body());
        if (Trees.anyMatch(value, part -> part instanceof Expr.Subquery)) {
            throw lambda.error(ErrorCode.UNSUPPORTED, "a subquery inside a lambda is not supported");
        }
        return new Expr.Lambda(List.copyOf(parameters), value);
    }

    private Optional<FunctionKind> kindIfKnown(Expression.Call call) {
        if (new SqlFunctions(environment).defines(call)) {
            return Optional.of(FunctionKind.SCALAR);
        }
        Optional<ExternalFunction> own = environment.context().userFunction(call);
        return own.isPresent()
                ? own.map(ExternalFunction::kind)
                : environment.context().builtInKind(call.name().last());
    }

    private FunctionKind kind(Expression.Call call) {
        Optional<FunctionKind> kind = kindIfKnown(call);
        if (kind.isPresent()) {
            return kind.get();
        }
        String name = call.name().last();
        Optional<String> refusal = FunctionCatalog.refusalOf(name);
        if (refusal.isPresent()) {
            throw call.error(ErrorCode.UNSUPPORTED, name + " is not supported: " + refusal.get());
        }
        List<String> known = Stream.concat(FunctionCatalog.names().stream(), SchemaFunctions.NAMES.stream())
                .toList();
        throw call.error(
                ErrorCode.UNKNOWN_FUNCTION, "no function " + call.name() + Suggestions.didYouMean(name, known));
    }

    private void requireAllowed(boolean allowed, Expression.Call call, String kind) {
        if (!allowed) {
            throw call.error(
                    ErrorCode.INVALID_STATEMENT,
                    "the " + kind + " function " + call.name() + " cannot stand in " + clause.name());
        }
    }

    private static void requirePlain(Expression.Call call) {
        if (call.distinct()
                || call.over() != null
                || call.filter() != null
                || !call.order().isEmpty()) {
            throw call.error(
                    ErrorCode.INVALID_STATEMENT, call.name() + " takes no DISTINCT, FILTER, WITHIN GROUP or OVER");
        }
    }

    private ExpressionResolver expressions(Clause place) {
        return environment.expressions(scope, place);
    }
}
