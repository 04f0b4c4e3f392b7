package dev.daybreak.dqc.nan;

import static dev.daybreak.sql.plan.Conditions.FALSE;
import static dev.daybreak.sql.plan.Conditions.TRUE;

import dev.daybreak.sql.function.Argument;
import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Builds the SQL condition that is true for the rows in which a NaN affects an expression. For {@code price > 0} that
 * is {@code isnan(price)}. The condition is never NULL, and it is the constant {@link Conditions#FALSE} if the
 * expression involves no floating-point number, so that other checks cost nothing extra.
 */
final class Taint {

    /** These ask whether a value is there or which one it is, and never how large. */
    private static final Set<String> BLIND_TO_SIZE = Set.of("isnan", "isnull", "isnotnull", "count", "approx_distinct");

    private static final Set<String> WEIGH_ELEMENTS = Set.of("array_min", "array_max", "all_match", "any_match");

    private Taint() {}

    static Expr of(Expr value) {
        if (isBlindToSize(value)) {
            return any(value.operands().stream().map(Taint::ofChoices));
        }
        if (value instanceof Expr.And and) {
            return unlessSettled(and.terms(), Expr.Not::new);
        }
        if (value instanceof Expr.Or or) {
            return unlessSettled(or.terms(), UnaryOperator.identity());
        }
        if (isChoice(value)) {
            return ofChosen(value, Taint::of);
        }
        Expr inherited = value instanceof Expr.Lambda
                ? FALSE
                : any(value.operands().stream().map(Taint::of));
        // The value is computed only from sound operands, since converting a NaN can fail the whole query.
        Expr own = own(value);
        return inherited.equals(FALSE) || own.equals(FALSE)
                ? any(Stream.of(inherited, own))
                : new Expr.Case(List.of(inherited), List.of(TRUE), own);
    }

    /** For the rows of an aggregate. Those that its filter leaves out for a sound reason do not count. */
    static Expr ofRows(Expr.Aggregation aggregate) {
        Expr arguments = any(aggregate.arguments().stream().map(argument -> ofArgument(aggregate, argument)));
        return aggregate
                .filter()
                .map(filter -> branches(List.of(of(filter), filter), List.of(TRUE, arguments), FALSE))
                .orElse(arguments);
    }

    static Expr ofArgument(Expr.Aggregation aggregate, Expr argument) {
        return BLIND_TO_SIZE.contains(aggregate.function().name()) ? ofChoices(argument) : of(argument);
    }

    static Expr any(Stream<Expr> conditions) {
        return Conditions.any(
                conditions.filter(term -> !term.equals(FALSE)).distinct().toList());
    }

    /** A NaN that is merely passed on does not count here. One that a condition has weighed does. */
    private static Expr ofChoices(Expr value) {
        if (value.type() == Primitive.BOOLEAN) {
            return of(value);
        }
        if (isChoice(value)) {
            return ofChosen(value, Taint::ofChoices);
        }
        return value instanceof Expr.Lambda
                ? FALSE
                : any(value.operands().stream().map(Taint::ofChoices));
    }

    /** One sound term that is true settles an OR, and one that is false an AND, whatever the others are. */
    private static Expr unlessSettled(List<Expr> terms, UnaryOperator<Expr> settles) {
        List<Expr> taints = terms.stream().map(Taint::of).toList();
        if (taints.stream().distinct().count() == 1) {
            return taints.get(0);
        }
        List<Expr> settled = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            settled.add(branches(List.of(taints.get(i), settles.apply(terms.get(i))), List.of(FALSE, TRUE), FALSE));
        }
        return new Expr.Case(List.of(any(taints.stream())), List.of(new Expr.Not(Conditions.any(settled))), FALSE);
    }

    private static boolean isChoice(Expr value) {
        return value instanceof Expr.Case
                || Set.of("if", "nvl2", "coalesce", "nvl").contains(name(value));
    }

    /** Only the conditions that are reached count, and only the result that is taken. */
    private static Expr ofChosen(Expr choice, UnaryOperator<Expr> ofResult) {
        Expr.Case cases = asCase(choice);
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < cases.conditions().size(); i++) {
            Expr condition = cases.conditions().get(i);
            conditions.addAll(List.of(of(condition), condition));
            results.addAll(List.of(TRUE, ofResult.apply(cases.results().get(i))));
        }
        return branches(conditions, results, ofResult.apply(cases.otherwise()));
    }

    private static Expr.Case asCase(Expr choice) {
        if (choice instanceof Expr.Case cases) {
            return cases;
        }
        List<Expr> operands = choice.operands();
        Expr last = operands.get(operands.size() - 1);
        List<Expr> others = operands.subList(0, operands.size() - 1);
        return switch (name(choice)) {
            case "if" -> new Expr.Case(List.of(others.get(0)), List.of(others.get(1)), last);
            case "nvl2" -> new Expr.Case(List.of(isPresent(others.get(0))), List.of(others.get(1)), last);
            default -> new Expr.Case(others.stream().map(Taint::isPresent).toList(), others, last);
        };
    }

    /** A CASE of conditions, without the branches that cannot be taken or make no difference. */
    private static Expr branches(List<Expr> conditions, List<Expr> results, Expr otherwise) {
        List<Expr> keptConditions = new ArrayList<>();
        List<Expr> keptResults = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            if (!conditions.get(i).equals(FALSE)) {
                keptConditions.add(conditions.get(i));
                keptResults.add(results.get(i));
            }
        }
        return keptResults.stream().allMatch(otherwise::equals)
                ? otherwise
                : new Expr.Case(keptConditions, keptResults, otherwise);
    }

    /**
     * Whether the value is a NaN that none of its operands was, as a column, an element or {@code inf - inf} can be.
     */
    private static Expr own(Expr value) {
        if (WEIGH_ELEMENTS.contains(name(value))) {
            return Trees.anyMatch(value, part -> name(part).equals("isnan"))
                    ? FALSE
                    : hasNan(value.operands().get(0));
        }
        boolean fromNumber =
                value instanceof Expr.Cast cast && cast.operand().type().isNumeric();
        return value.type().isFloating() && !fromNumber && !isLiteral(value) ? isNan(value) : FALSE;
    }

    /** Beside the functions, a text and a comparison with NaN itself are the ways to test for one. */
    private static boolean isBlindToSize(Expr value) {
        boolean compares = value instanceof Expr.Compare
                || value instanceof Expr.In
                || name(value).equals("nullif");
        return value instanceof Expr.IsNull
                || BLIND_TO_SIZE.contains(name(value))
                || (value instanceof Expr.Cast && value.type().isText())
                || (compares && value.operands().stream().anyMatch(Taint::isNanLiteral));
    }

    private static boolean isNanLiteral(Expr value) {
        return value instanceof Expr.Cast cast
                ? isNanLiteral(cast.operand())
                : value instanceof Expr.Constant constant
                        && String.valueOf(constant.value()).equalsIgnoreCase("nan");
    }

    private static boolean isLiteral(Expr value) {
        return value instanceof Expr.Constant || (value instanceof Expr.Cast cast && isLiteral(cast.operand()));
    }

    private static Expr isNan(Expr number) {
        return call("isnan", cast(number, Primitive.DOUBLE));
    }

    private static Expr hasNan(Expr array) {
        if (!(array.type() instanceof DataType.ArrayType type)
                || !type.element().isFloating()) {
            return FALSE;
        }
        Expr nan = cast(new Expr.Constant(Primitive.STRING, "NaN"), type.element());
        return new Expr.Case(List.of(call("array_contains", array, nan)), List.of(TRUE), FALSE);
    }

    private static Expr isPresent(Expr value) {
        return new Expr.Not(new Expr.IsNull(value));
    }

    private static Expr cast(Expr value, DataType type) {
        return value.type().equals(type) ? value : new Expr.Cast(value, type, Mode.PLAIN);
    }

    private static Expr call(String function, Expr... arguments) {
        return new Expr.Call(bind(function, arguments), List.of(arguments));
    }

    static BoundFunction bind(String function, Expr... arguments) {
        List<Argument> types =
                Stream.of(arguments).map(each -> Argument.of(each.type())).toList();
        return FunctionCatalog.bind(function, types, Mode.PLAIN);
    }

    private static String name(Expr value) {
        return value instanceof Expr.Call call ? call.function().name() : "";
    }
}
