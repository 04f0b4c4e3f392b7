package dev.daybreak.sql.prune;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns a condition into the {@link RowSet} for which it can be true. Only the parts about partition keys narrow the
 * set, so it may be too wide, but is never too narrow.
 */
final class Predicates {
    private final Map<Field, KeyFields.Origin> keys;
    private final KeyProbe probe;

    Predicates(Map<Field, KeyFields.Origin> keys, KeyProbe probe) {
        this.keys = keys;
        this.probe = probe;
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
            if (all && !negated) {
                terms.addAll(probedTogether(condition.operands()));
            }
            return all ? terms.stream().reduce(RowSet.ALL, RowSet::and) : RowSet.anyOf(terms);
        }
        if (condition instanceof Expr.Constant constant) {
            return Boolean.valueOf(!negated).equals(constant.value()) ? RowSet.ALL : RowSet.NONE;
        }
        return exactly(condition, negated)
                .or(() -> probed(negated ? new Expr.Not(condition) : condition))
                .orElseGet(() -> unknown(condition));
    }

    /** The two ends of a window often say little alone, as in {@code datediff(…) BETWEEN 2 AND 6}. */
    private List<RowSet> probedTogether(List<Expr> terms) {
        if (probe == KeyProbe.NONE) {
            return List.of();
        }
        return terms.stream()
                .filter(term -> exactly(term, false).isEmpty())
                .collect(groupingBy(Predicates::fieldsOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(alike -> probed(new Expr.And(alike)).stream())
                .toList();
    }

    /** Empty unless the condition needs nothing but partition keys of one scan, and the probe has an answer. */
    private Optional<RowSet> probed(Expr condition) {
        Set<Field> fields = fieldsOf(condition);
        if (fields.isEmpty() || !keys.keySet().containsAll(fields) || hasSubquery(condition)) {
            return Optional.empty();
        }
        Map<KeyFields.Origin, Field> byOrigin = new HashMap<>();
        fields.forEach(field -> byOrigin.put(Objects.requireNonNull(keys.get(field)), field));
        Relation.Scan scan = byOrigin.keySet().iterator().next().scan();
        Map<String, Field> named = new LinkedHashMap<>();
        for (Field key : scan.partitionFields()) {
            Optional.ofNullable(byOrigin.get(new KeyFields.Origin(scan, key)))
                    .ifPresent(field -> named.put(key.name(), field));
        }
        if (named.size() < fields.size()) {
            return Optional.empty();
        }
        return probe.meeting(scan.table().name(), new KeyCondition(named, condition))
                .map(partitions -> RowSet.of(partitions, named));
    }

    private Optional<RowSet> exactly(Expr condition, boolean negated) {
        if (condition instanceof Expr.Compare compare) {
            // NOT (a <=> b) is true for NULL, which no range can say.
            if (negated && compare.operator() == SqlComparison.NULL_SAFE_EQUAL) {
                return Optional.empty();
            }
            SqlComparison operator = negated ? opposite(compare.operator()) : compare.operator();
            return compared(compare.left(), operator, compare.right())
                    .or(() -> compared(compare.right(), operator.mirrored(), compare.left()));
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
                .filter(keys::containsKey)
                .flatMap(key -> Constants.value(bound)
                        .flatMap(value -> KeyRanges.range(operand, operator, value))
                        .map(range -> RowSet.where(key, range)));
    }

    /** A condition on nothing but partition keys filters them, even where its effect cannot be worked out here. */
    private RowSet unknown(Expr condition) {
        Set<Field> fields = fieldsOf(condition);
        return fields.size() == 1 && keys.keySet().containsAll(fields)
                ? RowSet.where(fields.iterator().next(), RowSet.UNKNOWN)
                : RowSet.ALL;
    }

    private static Set<Field> fieldsOf(Expr condition) {
        Set<Field> fields = new HashSet<>();
        Trees.walk(condition, part -> {
            if (part instanceof Expr.Ref ref) {
                fields.add(ref.field());
            }
        });
        return fields;
    }

    private static boolean hasSubquery(Expr expression) {
        return expression instanceof Expr.Subquery
                || expression.operands().stream().anyMatch(Predicates::hasSubquery);
    }

    private Optional<Field> key(Expr expression) {
        return KeyFields.field(expression).filter(keys::containsKey);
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
}
