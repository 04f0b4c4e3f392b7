package dev.daybreak.sql.infer;

import static dev.daybreak.sql.type.DataType.Primitive.BIGINT;

import com.google.common.base.Splitter;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.infer.Columns.Named;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Infers the type of a function call's result, and gathers clues about the types of its arguments. Functions such as
 * {@code coalesce} and {@code max} return one of their arguments, so a clue about the result is a clue about that
 * argument. For other functions it asks {@link Signatures}.
 */
record CallWalk(ExpressionWalk expressions) {
    private static final Set<String> GIVE_ANY = Set.of("coalesce", "nvl", "ifnull", "nullif", "greatest", "least");
    private static final Set<String> GIVE_THE_FIRST = Set.of(
            "max", "min", "any_value", "max_by", "min_by", "first_value", "last_value", "nth_value", "lag", "lead");

    boolean givesRows(Expression.Call call) {
        return signatures().kindOf(call).equals(Optional.of(FunctionKind.TABLE));
    }

    Value value(Expression.Call call) {
        return new RoutineWalk(expressions.queries())
                .call(call, expressions.scope())
                .orElseGet(() -> value(call, arguments(call)));
    }

    private Value value(Expression.Call call, List<Value> arguments) {
        String function = call.name().last();
        if (arguments.isEmpty() || signatures().isUsers(call)) {
            return bound(call, arguments);
        }
        var beside = new Reason("beside this type in " + function, call);
        if (GIVE_ANY.contains(function)) {
            return Value.choice(arguments, beside);
        }
        if (GIVE_THE_FIRST.contains(function)) {
            return Value.choice(arguments.subList(0, 1), beside);
        }
        if (function.equals("if")) {
            arguments
                    .get(0)
                    .suggest(
                            DataType.Primitive.BOOLEAN, TypeGuess.Weight.NEED, new Reason("used as a condition", call));
            return Value.choice(arguments.subList(1, arguments.size()), beside);
        }
        if (function.equals("max_pt") || function.equals("partition_exists")) {
            requireKey(call.arguments().get(0));
            return Value.of(function.equals("max_pt") ? DataType.Primitive.STRING : DataType.Primitive.BOOLEAN);
        }
        return bound(call, arguments);
    }

    /** The columns of a table function, under the names that the script gives them. */
    Columns rows(Expression.Call call, List<Name> names) {
        if (call.name().last().equals("inline") && call.arguments().size() == 1) {
            return Elements.ofInline(
                    expressions.queries().array(call.arguments().get(0), expressions.scope()),
                    names,
                    new Reason("given to inline", call));
        }
        List<Named> own = generated(call, names.size());
        if (names.isEmpty()) {
            return own.isEmpty() ? Columns.OPAQUE : new Columns(List.copyOf(own));
        }
        return new Columns(IntStream.range(0, names.size())
                .<Columns.Part>mapToObj(i -> new Named(
                        "", names.get(i).value(), i < own.size() ? own.get(i).value() : Value.UNKNOWN))
                .toList());
    }

    private List<Named> generated(Expression.Call call, int named) {
        String function = call.name().last();
        List<Value> arguments = arguments(call);
        var why = new Reason("given to " + function, call);
        if (function.equals("explode") && arguments.size() == 1) {
            Value exploded = arguments.get(0);
            return named == 2 || exploded.type() instanceof DataType.MapType
                    ? List.of(
                            new Named("", "key", exploded.mapKey(why)), new Named("", "value", exploded.mapValue(why)))
                    : List.of(new Named("", "col", exploded.element(why)));
        }
        if (function.equals("posexplode") && arguments.size() == 1) {
            return List.of(
                    new Named("", "pos", Value.of(BIGINT)),
                    new Named("", "val", arguments.get(0).element(why)));
        }
        return bound(call, arguments).type() instanceof DataType.ArrayType rows
                        && rows.element() instanceof DataType.StructType row
                ? row.fields().stream()
                        .map(field -> new Named("", field.name(), Value.of(field.type())))
                        .toList()
                : List.of();
    }

    private List<Value> arguments(Expression.Call call) {
        List<Value> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Lambda lambda) {
                arguments.add(body(lambda, call, arguments));
            } else if (!(argument instanceof Expression.Star)) {
                arguments.add(expressions.value(argument));
            }
        }
        Children.of(call).stream().skip(call.arguments().size()).forEach(expressions::follow);
        return arguments;
    }

    /** A lambda with one parameter that follows an array is given its elements. */
    private Value body(Expression.Lambda lambda, Expression.Call call, List<Value> earlier) {
        Value given = earlier.size() == 1 && lambda.parameters().size() == 1
                ? earlier.get(0).element(new Reason("given to " + call.name(), call))
                : Value.UNKNOWN;
        Columns parameters = new Columns(lambda.parameters().stream()
                .<Columns.Part>map(name -> new Named("", name.value(), given))
                .toList());
        return expressions
                .queries()
                .expressions(expressions.scope().with(parameters))
                .value(lambda.body());
    }

    private Value bound(Expression.Call call, List<Value> arguments) {
        return Value.of(signatures().apply(call, arguments));
    }

    private Signatures signatures() {
        return expressions.queries().signatures();
    }

    private void requireKey(Expression argument) {
        if (argument instanceof Literal.Text text) {
            String name = text.value().replace("`", "").strip().toLowerCase(Locale.ROOT);
            expressions
                    .queries()
                    .requireKey(new QualifiedName(
                            text.span().unquoted(), Splitter.on('.').splitToList(name)));
        }
    }
}
