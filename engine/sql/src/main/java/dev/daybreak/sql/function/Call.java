package dev.daybreak.sql.function;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call whose arguments have been matched to a signature. A {@link FunctionDefinition} looks at their types and
 * constant values here, to choose the {@link Form} that computes the call.
 *
 * @param names the signature's parameters
 * @param operands the arguments, then the defaults of the parameters that got none
 */
record Call(String function, List<String> names, List<Operand> operands, DataType result, Mode mode) {

    /** @param given false for a default */
    record Operand(
            String name, DataType type, @Nullable Object constant, List<DataType> lambdaParameters, boolean given) {}

    List<Operand> all(String name) {
        return operands.stream().filter(operand -> operand.name().equals(name)).toList();
    }

    /** A hole for each argument of a repeating parameter. */
    List<String> holes(String name) {
        return IntStream.range(0, all(name).size())
                .mapToObj(i -> "{" + name + "." + i + "}")
                .toList();
    }

    DataType type(String name) {
        return all(name).get(0).type();
    }

    <T> Optional<T> constant(String name, Class<T> kind) {
        return Optional.ofNullable(all(name).get(0).constant())
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    Optional<Long> whole(String name) {
        return constant(name, Number.class).map(Number::longValue);
    }

    /** Whether the argument is a constant, and no less than {@code least}. */
    boolean atLeast(String name, long least) {
        return whole(name).filter(value -> value >= least).isPresent();
    }

    String text(String name) {
        return constant(name, String.class).orElseThrow(() -> invalid(name + " must be a constant string"));
    }

    boolean flag(String name) {
        return constant(name, Boolean.class).orElseThrow(() -> invalid(name + " must be TRUE or FALSE"));
    }

    int between(String name, int least, int most) {
        return whole(name)
                .filter(value -> value >= least && value <= most)
                .orElseThrow(() -> invalid(name + " must be a constant from " + least + " to " + most))
                .intValue();
    }

    BindException invalid(String reason) {
        return new BindException(ErrorCode.INVALID_ARGUMENT, function + ": " + reason);
    }

    BindException mismatch(String reason) {
        return new BindException(ErrorCode.TYPE_MISMATCH, function + ": " + reason);
    }

    BindException unsupported(String reason) {
        return new BindException(ErrorCode.UNSUPPORTED, function + " " + reason);
    }
}
