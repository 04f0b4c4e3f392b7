package dev.daybreak.sql.resolve;

import dev.daybreak.sql.function.Argument;
import dev.daybreak.sql.function.BindException;
import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.function.ExternalCall;
import dev.daybreak.sql.function.ExternalFunction;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Collects a call's arguments, picks the function's signature, and converts the arguments to it. */
final class Binder {
    /** A function, and arguments of exactly the types that it takes. */
    record Bound(BoundFunction function, List<Expr> arguments) {
        Expr asCall() {
            return new Expr.Call(function, arguments);
        }
    }

    /** An argument that waits for the signature to tell its type. */
    private interface Pending {
        Expr convertedFor(BoundFunction function, int place, Conversions conversions);
    }

    private record Value(Expr value) implements Pending {
        @Override
        public Expr convertedFor(BoundFunction function, int place, Conversions conversions) {
            return conversions.to(value, function.parameterTypes().get(place));
        }
    }

    private final Context context;
    private final List<Argument> described = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();

    Binder(Context context) {
        this.context = context;
    }

    /** A call of a scalar function or an operator on plain values. */
    static Expr call(Context context, String name, List<Expr> arguments, Node written) {
        if (CharSearches.FUNCTIONS.contains(name)) {
            return CharSearches.bind(context, name, arguments, written).asCall();
        }
        Binder binder = new Binder(context);
        arguments.forEach(binder::add);
        return binder.bind(name, written).asCall();
    }

    /** An array with each element changed. */
    static Expr transform(Context context, Expr array, UnaryOperator<Expr> change, Node written) {
        Binder binder = new Binder(context);
        binder.add(array);
        binder.addLambda(1, types -> {
            Field parameter = context.field("x", types.get(0));
            return new Expr.Lambda(List.of(parameter), change.apply(parameter.ref()));
        });
        return binder.bind("transform", written).asCall();
    }

    void add(Expr value) {
        described.add(Argument.constant(value.type(), Literals.valueOf(value)));
        pending.add(new Value(value));
    }

    /** @param resolution resolves the lambda given its parameters' types, which only the signature can tell */
    void addLambda(int arity, Function<List<DataType>, Expr.Lambda> resolution) {
        // Remembered, or nested lambdas would be resolved a number of times that doubles with each level.
        Map<List<DataType>, Expr.Lambda> resolved = new HashMap<>();
        described.add(new Argument.Lambda(
                arity, types -> resolved.computeIfAbsent(types, resolution).type()));
        pending.add((function, place, conversions) -> resolved.computeIfAbsent(
                        function.lambdaParameters(place), resolution)
                .mapOperands(
                        body -> conversions.to(body, function.parameterTypes().get(place))));
    }

    Bound bind(String name, Node written) {
        return bind(() -> FunctionCatalog.bind(name, described, context.mode.at(written)), written);
    }

    Bound bind(ExternalFunction function, int columnsNamed, Node written) {
        try {
            return bind(new ExternalCall(function, described, columnsNamed, context.mode)::bind, written);
        } catch (DaybreakException refused) {
            throw refused.locatedAt(written.span().path(), written.position());
        }
    }

    private Bound bind(Supplier<BoundFunction> choice, Node written) {
        BoundFunction function;
        try {
            function = choice.get();
        } catch (BindException e) {
            throw written.error(e.code(), e.reason());
        }
        Conversions conversions = context.conversions.at(written);
        List<Expr> arguments = new ArrayList<>(pending.size());
        for (int place = 0; place < pending.size(); place++) {
            arguments.add(pending.get(place).convertedFor(function, place, conversions));
        }
        return new Bound(function, List.copyOf(arguments));
    }
}
