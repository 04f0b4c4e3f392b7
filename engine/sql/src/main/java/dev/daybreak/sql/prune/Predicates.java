package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the rows for which a condition can be true. */
final class Predicates {
    private final Set<Field> keys;

    Predicates(Set<Field> keys) {
        this.keys = keys;
    }

    /** The rows that also meet the condition, with its equalities between keys applied to all that is known. */
    RowSet narrow(RowSet rows, Expr condition) {
        RowSet narrowed = rows.and(where(condition, false));
        Deque<Expr> terms = new ArrayDeque<>(List.of(condition));
        while (!terms.isEmpty()) {
            Expr term = terms.pop();
            if (term instanceof Expr.And and) {
                terms.addAll(and.terms());
            } else if (term instanceof Expr.Compare compare && compare.operator() == SqlComparison.EQUAL) {
                Optional<Field> left = key(compare.left());
                Optional<Field> right = key(compare.right());
                if (left.isPresent() && right.isPresent()) {
                    narrowed = narrowed.equating(left.get(), right.get());
                }
            }
        }
        return narrowed;
    }

    /** Where the condition can be true or, if {@code negated}, false. */
    private RowSet where(Expr condition, boolean negated) {
        if (condition instanceof Expr.Not not) {
            return where(not.operand(), !negated);
        }
        if (condition instanceof Expr.And || condition instanceof Expr.Or) {
            List<RowSet> terms = new ArrayList<>();
            for (Expr term : condition.operands()) {
                terms.add(where(term, negated));
            }
            boolean all = (condition instanceof Expr.And) != negated;
            return all ? terms.stream().reduce(RowSet.ALL, RowSet::and) : RowSet.anyOf(terms);
        }
        if (condition instanceof Expr.Constant constant) {
            return Boolean.valueOf(!negated).equals(constant.value()) ? RowSet.ALL : RowSet.NONE;
        }
        return exactly(condition, negated).orElseGet(() -> unknown(condition));
    }

    private Optional<RowSet> exactly(Expr condition, boolean negated) {
        if (condition instanceof Expr.Compare compare) {
            // NOT (a <=> b) is true for NULL, which no range can say.
            if (negated && compare.operator() == SqlComparison.NULL_SAFE_EQUAL) {
                return Optional.empty();
            }
            SqlComparison operator = negated ? opposite(compare.operator()) : compare.operator();
            return compared(compare.left(), operator, compare.right())
                    .or(() -> compared(compare.right(), mirrored(operator), compare.left()));
        }
        if (negated) {
            return Optional.empty();
        }
        if (condition instanceof Expr.In in) {
            List<RowSet> each = in.values().stream()
                    .map(value -> compared(in.operand(), SqlComparison.EQUAL, value))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::get)
                    .toList();
            return each.size() == in.values().size() ? Optional.of(RowSet.anyOf(each)) : Optional.empty();
        }
        if (condition instanceof Expr.Call call && call.function().name().equals("like")) {
            return key(call.arguments().get(0))
                    .filter(key -> key.type().isText())
                    .flatMap(key -> Constants.value(call.arguments().get(1))
                            .flatMap(pattern -> KeyRanges.like(pattern.toString()))
                            .map(range -> RowSet.where(key, range)));
        }
        return Optional.empty();
    }

    private Optional<RowSet> compared(Expr operand, SqlComparison operator, Expr bound) {
        return KeyRanges.subject(operand)
                .filter(keys::contains)
                .flatMap(key -> Constants.value(bound)
                        .flatMap(value -> KeyRanges.range(operand, operator, value))
                        .map(range -> RowSet.where(key, range)));
    }

    /** A condition on nothing but partition keys filters them, even where its effect cannot be worked out here. */
    private RowSet unknown(Expr condition) {
        Set<Field> fields = new HashSet<>();
        Trees.walk(condition, part -> {
            if (part instanceof Expr.Ref ref) {
                fields.add(ref.field());
            }
        });
        return fields.size() == 1 && keys.containsAll(fields)
                ? RowSet.where(fields.iterator().next(), RowSet.UNKNOWN)
                : RowSet.ALL;
    }

    private Optional<Field> key(Expr expression) {
        return KeyFields.field(expression).filter(keys::contains);
    }

    private static SqlComparison opposite(SqlComparison operator) {
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> SqlComparison.NOT_EQUAL;
            case NOT_EQUAL -> SqlComparison.EQUAL;
            case LESS -> SqlComparison.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> SqlComparison.GREATER;
            case GREATER -> SqlComparison.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> SqlComparison.LESS;
        };
    }

    private static SqlComparison mirrored(SqlComparison operator) {
        return switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL, NOT_EQUAL -> operator;
            case LESS -> SqlComparison.GREATER;
            case LESS_OR_EQUAL -> SqlComparison.GREATER_OR_EQUAL;
            case GREATER -> SqlComparison.LESS;
            case GREATER_OR_EQUAL -> SqlComparison.LESS_OR_EQUAL;
        };
    }
}
