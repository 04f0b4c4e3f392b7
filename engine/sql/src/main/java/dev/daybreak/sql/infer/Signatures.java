package dev.daybreak.sql.infer;

import static dev.daybreak.sql.type.DataType.Primitive.BIGINT;
import static dev.daybreak.sql.type.DataType.Primitive.BOOLEAN;
import static dev.daybreak.sql.type.DataType.Primitive.DATE;
import static dev.daybreak.sql.type.DataType.Primitive.STRING;
import static dev.daybreak.sql.type.DataType.Primitive.VOID;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.sql.function.Argument;
import dev.daybreak.sql.function.BindException;
import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.infer.TypeGuess.Weight;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds out what type a function wants for an argument whose type is being guessed. For a built-in function it tries to
 * bind the call with several types, and sees which the catalogue accepts. Inference thus needs no list of functions of
 * its own to keep up to date.
 */
final class Signatures {

    /** What may be wanted where a string is refused. */
    private static final List<DataType> BESIDES_TEXT = List.of(
            new DataType.ArrayType(VOID),
            new DataType.MapType(VOID, VOID),
            BIGINT,
            BOOLEAN,
            DataType.Primitive.BINARY,
            DataType.Primitive.JSON);

    private record Offer(String function, List<Argument.Value> arguments, Set<Integer> lambdas) {
        Offer with(int position, DataType type) {
            List<Argument.Value> changed = new ArrayList<>(arguments);
            changed.set(position, new Argument.Value(type, null));
            return new Offer(function, changed, lambdas);
        }
    }

    private final boolean consulted;
    private final UserSignatures users;
    private final Map<Offer, Optional<BoundFunction>> answers;

    Signatures(UserSignatures users) {
        this(true, users, new HashMap<>());
    }

    private Signatures(boolean consulted, UserSignatures users, Map<Offer, Optional<BoundFunction>> answers) {
        this.consulted = consulted;
        this.users = users;
        this.answers = answers;
    }

    /** The passes that only look for names save the time of consulting them. */
    Signatures consulted(boolean wanted) {
        return new Signatures(wanted, users, answers);
    }

    /** A user's function hides a built-in one. */
    boolean isUsers(Expression.Call call) {
        return users.kindOf(call).isPresent();
    }

    Optional<FunctionKind> kindOf(Expression.Call call) {
        return users.kindOf(call).or(() -> FunctionCatalog.kindOf(call.name().last()));
    }

    /** Gives the arguments their clues, and returns the type of the result, or VOID. A lambda stands as its body. */
    DataType apply(Expression.Call call, List<Value> arguments) {
        return consulted ? users.apply(call, arguments).orElseGet(() -> applyBuiltIn(call, arguments)) : VOID;
    }

    private DataType applyBuiltIn(Expression.Call call, List<Value> arguments) {
        if (FunctionCatalog.kindOf(call.name().last()).isEmpty()) {
            return VOID;
        }
        Offer open = offer(call, arguments, Value::own);
        for (int i = 0; i < arguments.size(); i++) {
            if (!arguments.get(i).origins().isEmpty() && !open.lambdas().contains(i)) {
                learn(arguments.get(i), open, i, call);
            }
        }
        return bind(offer(call, arguments, Value::type), call)
                .map(BoundFunction::resultType)
                .orElse(VOID);
    }

    private void learn(Value argument, Offer open, int position, Expression.Call call) {
        var why = new Reason("given to " + open.function(), call);
        Function<DataType, Optional<DataType>> takenAs = type -> bind(open.with(position, type), call)
                .map(bound -> bound.parameterTypes().get(position));
        Optional<DataType> text = takenAs.apply(STRING);
        if (text.isEmpty()) {
            BESIDES_TEXT.stream()
                    .filter(type -> takenAs.apply(type).isPresent())
                    .findFirst()
                    .ifPresent(type -> argument.suggest(type, Weight.NEED, why));
        } else if (text.get().isNumeric() && !text.get().isInteger()) {
            argument.suggestNumber(Weight.USE, why);
        } else if (text.get() != STRING) {
            argument.suggest(text.get(), Weight.USE, why);
        } else if (takenAs.apply(DATE).orElse(STRING) == STRING) {
            // Values of any type are concatenated, so that says little.
            argument.suggest(STRING, open.function().contains("concat") ? Weight.HINT : Weight.USE, why);
        }
    }

    private static Offer offer(Expression.Call call, List<Value> arguments, Function<Value, DataType> type) {
        return new Offer(
                call.name().last(),
                arguments.stream()
                        .map(value -> new Argument.Value(type.apply(value), value.constant()))
                        .toList(),
                IntStream.range(0, call.arguments().size())
                        .filter(i -> call.arguments().get(i) instanceof Expression.Lambda)
                        .boxed()
                        .collect(toSet()));
    }

    private Optional<BoundFunction> bind(Offer offer, Expression.Call call) {
        return answers.computeIfAbsent(offer, absent -> {
            List<Argument> arguments = new ArrayList<>();
            for (Argument.Value value : offer.arguments()) {
                arguments.add(
                        call.arguments().get(arguments.size()) instanceof Expression.Lambda lambda
                                ? new Argument.Lambda(lambda.parameters().size(), parameters -> value.type())
                                : value);
            }
            try {
                return Optional.of(FunctionCatalog.bind(offer.function(), arguments, Mode.PLAIN));
            } catch (BindException | DaybreakException refused) {
                return Optional.empty();
            }
        });
    }
}
