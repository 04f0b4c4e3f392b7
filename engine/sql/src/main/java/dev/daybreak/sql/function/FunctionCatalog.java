package dev.daybreak.sql.function;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The built-in functions. Operators are functions named by their symbol: {@code + - * / % div & | ^ ~ || like rlike},
 * and {@code []} for a subscript. {@code count(*)} is {@code count} without arguments.
 */
public final class FunctionCatalog {
    /** MaxCompute's functions that are left out, by a pattern for their names. */
    private static final Map<String, String> REFUSALS = Map.of(
            "\\w*keyset\\w*|enhanced_sym_\\w+",
            "Daybreak keeps no keysets; use sym_encrypt and sym_decrypt",
            "hll_count_\\w+",
            "Daybreak has no sketches; use approx_distinct",
            "st_\\w+|s2_\\w+",
            "Daybreak has no geography; use a Python function",
            "any|some",
            "use IN, or compare with the subquery's max or min",
            "get_user_id",
            "Daybreak has no accounts",
            "tcping|get_\\w+_from_oss",
            "a query cannot use the network; use a Python task");

    private FunctionCatalog() {}

    /** Why a function of MaxCompute's is left out, if it is. */
    public static Optional<String> refusalOf(String name) {
        return REFUSALS.entrySet().stream()
                .filter(refusal -> name.matches(refusal.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Empty if there is no such built-in function. */
    public static Optional<FunctionKind> kindOf(String name) {
        return find(name).map(FunctionDefinition::kind);
    }

    public static List<String> names() {
        return Arrays.stream(Family.values())
                .flatMap(family -> family.definitions().stream())
                .flatMap(definition -> definition.names().stream())
                .toList();
    }

    /** The forms of a function, such as {@code STRING text -> BIGINT}. Empty if there is no such function. */
    public static List<String> signaturesOf(String name) {
        return find(name).stream()
                .flatMap(definition -> definition.overloads().stream())
                .filter(overload -> !overload.onlyInHiveMode())
                .map(FunctionDefinition.Overload::signature)
                .toList();
    }

    /** @throws BindException if there is no such function, or it does not take these arguments */
    public static BoundFunction bind(String name, List<Argument> arguments, Mode mode) {
        FunctionDefinition definition = find(name)
                .orElseThrow(() -> new BindException(
                        ErrorCode.UNKNOWN_FUNCTION, "no function " + name + Suggestions.didYouMean(name, names())));
        return bind(definition, name, arguments, mode);
    }

    static BoundFunction bind(FunctionDefinition definition, String name, List<Argument> arguments, Mode mode) {
        List<FunctionDefinition.Overload> overloads = definition.overloads().stream()
                .filter(overload -> mode.hive() || !overload.onlyInHiveMode())
                .toList();
        FunctionDefinition.Overload best = null;
        TypeMatch.Fit bestFit = null;
        for (FunctionDefinition.Overload overload : overloads) {
            TypeMatch.Fit fit = TypeMatch.of(name, Signature.of(overload.signature()), arguments, mode)
                    .orElse(null);
            if (fit != null && (bestFit == null || fit.cost() < bestFit.cost())) {
                best = overload;
                bestFit = fit;
            }
        }
        if (best == null || bestFit == null) {
            throw noSignatureFits(name, overloads, arguments);
        }
        boolean isNull = hasNullForConstant(Signature.of(best.signature()), arguments, bestFit.call())
                && definition.kind() == FunctionKind.SCALAR;
        return new BoundFunction(
                definition, bestFit.call(), isNull ? Form.NULL : best.form().apply(bestFit.call()));
    }

    private static Optional<FunctionDefinition> find(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        for (Family family : Family.values()) {
            Optional<FunctionDefinition> found = family.find(key);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** A bare NULL passes for a constant, and makes the call NULL. */
    private static boolean hasNullForConstant(Signature signature, List<Argument> arguments, Call call) {
        List<Signature.Parameter> parameters = signature.parametersFor(arguments.size());
        boolean found = false;
        for (int i = 0; i < arguments.size(); i++) {
            Signature.Parameter parameter = parameters.get(i);
            if (parameter.constant() && arguments.get(i) instanceof Argument.Value value && value.constant() == null) {
                if (value.type() != DataType.Primitive.VOID) {
                    throw call.invalid(parameter.name() + " must be a constant");
                }
                found = true;
            }
        }
        return found;
    }

    private static BindException noSignatureFits(
            String name, List<FunctionDefinition.Overload> overloads, List<Argument> arguments) {
        String given = arguments.stream()
                .map(argument ->
                        argument instanceof Argument.Value value ? value.type().toString() : "a lambda")
                .collect(joining(", ", "(", ")"));
        String taken = overloads.stream()
                .map(overload -> "("
                        + overload.signature()
                                .substring(0, overload.signature().lastIndexOf("->"))
                                .strip() + ")")
                .collect(joining(" or "));
        boolean countFits = overloads.stream()
                .anyMatch(overload -> Signature.of(overload.signature()).takes(arguments.size()));
        return new BindException(
                countFits ? ErrorCode.TYPE_MISMATCH : ErrorCode.INVALID_ARGUMENT,
                name + " cannot take " + given + "; it takes " + taken);
    }
}
