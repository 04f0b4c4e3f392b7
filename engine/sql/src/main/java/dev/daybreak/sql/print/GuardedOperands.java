package dev.daybreak.sql.print;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Lists;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Repeats a guarding condition inside the operands that engines compute for every row, even for rows that the guard
 * rules out. These are the arguments of an aggregate with a FILTER, and any value that a subquery takes from the outer
 * row, since the engine turns that value into the key of a join.
 */
final class GuardedOperands {
    private GuardedOperands() {}

    static Expr in(Expr expression) {
        Expr filtered = Trees.rewrite(expression, GuardedOperands::withFilteredArguments);
        return under(List.of(), filtered);
    }

    private static Expr withFilteredArguments(Expr part) {
        if (part instanceof Expr.Aggregation call && call.filter().isPresent()) {
            return new Expr.Aggregation(
                    call.function(),
                    Lists.mapped(
                            call.arguments(),
                            value -> guarded(and(List.of(), call.filter().get()), value)),
                    call.distinct(),
                    call.order(),
                    call.filter(),
                    call.over());
        }
        return part;
    }

    /** @param guards true for each row for which the script reaches the expression */
    private static Expr under(List<Expr> guards, Expr expression) {
        if (!Trees.anyMatch(expression, Expr.Subquery.class::isInstance)) {
            return expression;
        }
        if (expression instanceof Expr.Subquery query) {
            return guards.isEmpty() ? query : subquery(guards, query);
        }
        if (expression instanceof Expr.And and) {
            return new Expr.And(oneByOne(guards, and.terms(), term -> Conditions.notTrue(new Expr.Not(term))));
        }
        if (expression instanceof Expr.Or or) {
            return new Expr.Or(oneByOne(guards, or.terms(), Conditions::notTrue));
        }
        if (expression instanceof Expr.Case choice) {
            return choice(guards, choice);
        }
        if (expression instanceof Expr.Call call && call.function().name().equals("if")) {
            List<Expr> arguments = call.arguments();
            return choice(guards, new Expr.Case(arguments.subList(0, 1), arguments.subList(1, 2), arguments.get(2)));
        }
        return expression.mapOperands(operand -> under(guards, operand));
    }

    /** @param goesOn from a term, the condition under which the next is reached */
    private static List<Expr> oneByOne(List<Expr> guards, List<Expr> terms, UnaryOperator<Expr> goesOn) {
        List<Expr> changed = new ArrayList<>();
        List<Expr> reached = guards;
        for (Expr term : terms) {
            changed.add(under(reached, term));
            reached = and(reached, goesOn.apply(term));
        }
        return changed;
    }

    private static Expr choice(List<Expr> guards, Expr.Case choice) {
        List<Expr> results = new ArrayList<>();
        List<Expr> reached = guards;
        for (Expr condition : choice.conditions()) {
            results.add(under(and(reached, condition), choice.results().get(results.size())));
            reached = and(reached, Conditions.notTrue(condition));
        }
        return new Expr.Case(
                oneByOne(guards, choice.conditions(), Conditions::notTrue),
                results,
                under(reached, choice.otherwise()));
    }

    private static Expr subquery(List<Expr> guards, Expr.Subquery query) {
        Set<Field> outer = Trees.freeFields(query);
        Relation rows = Trees.rewrite(
                query.relation(),
                relation -> relation.map(UnaryOperator.identity(), value -> outerParts(guards, outer, value)));
        return new Expr.Subquery(query.kind(), Lists.mapped(query.probes(), probe -> guarded(guards, probe)), rows);
    }

    /** Guards the largest values that are computed from the outer row alone. */
    private static Expr outerParts(List<Expr> guards, Set<Field> outer, Expr value) {
        return outer.containsAll(Trees.freeFields(value))
                ? guarded(guards, value)
                : value.mapOperands(operand -> outerParts(guards, outer, operand));
    }

    private static Expr guarded(List<Expr> guards, Expr value) {
        return Trees.mayFail(value) ? Conditions.onlyWhere(guards, value) : value;
    }

    private static List<Expr> and(List<Expr> guards, Expr another) {
        return Trees.mayBeRepeated(another) && !Trees.anyMatch(another, Expr.Aggregation.class::isInstance)
                ? Lists.joined(guards, List.of(another))
                : guards;
    }
}
