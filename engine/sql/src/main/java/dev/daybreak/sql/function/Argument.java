package dev.daybreak.sql.function;

import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one argument when a call is matched to a signature: its type and any constant value, or that it is a
 * lambda.
 */
public sealed interface Argument {

    static Argument of(DataType type) {
        return new Value(type, null);
    }

    static Argument constant(DataType type, @Nullable Object value) {
        return new Value(type, value);
    }

    /**
     * An expression.
     *
     * @param constant its value if it is a literal other than NULL, in a class that {@link Dialect#literal} takes
     */
    record Value(DataType type, @Nullable Object constant) implements Argument {}

    /**
     * A lambda.
     *
     * @param bodyType the type of its body given those of its parameters; may be asked several times
     */
    record Lambda(int arity, Function<List<DataType>, DataType> bodyType) implements Argument {}
}
