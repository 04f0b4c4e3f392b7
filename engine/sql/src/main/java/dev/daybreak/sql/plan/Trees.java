package dev.daybreak.sql.plan;

import dev.daybreak.sql.function.Casts;
import dev.daybreak.sql.function.ExternalCall;
import dev.daybreak.sql.problem.Effort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and rewrites plans generically, so that a caller need not handle every kind of relation and expression. */
public final class Trees {
    private Trees() {}

    /** The direct inputs of a relation, without those of its subqueries. */
    public static List<Relation> inputs(Relation relation) {
        Effort.spend(1);
        List<Relation> inputs = new ArrayList<>();
        relation.map(recording(inputs), UnaryOperator.identity());
        return inputs;
    }

    /** The expressions that a relation itself holds. */
    public static List<Expr> expressions(Relation relation) {
        List<Expr> expressions = new ArrayList<>();
        relation.map(UnaryOperator.identity(), recording(expressions));
        return expressions;
    }

    /** Visits every relation from the top down, those of subqueries too, and the body of a shared one once. */
    public static void walk(Relation root, Consumer<Relation> visitor) {
        walk(root, visitor, new HashSet<>());
    }

    /** Visits an expression and its operands from the top down, without entering the relations of subqueries. */
    public static void walk(Expr root, Consumer<Expr> visitor) {
        Effort.spend(1);
        visitor.accept(root);
        for (Expr operand : root.operands()) {
            walk(operand, visitor);
        }
    }

    /** Visits every part of every expression under a relation, those of subqueries too. */
    public static void walkExpressions(Relation root, Consumer<Expr> visitor) {
        walk(root, relation -> expressions(relation).forEach(expression -> walk(expression, visitor)));
    }

    public static boolean anyMatch(Expr root, Predicate<Expr> test) {
        Effort.spend(1);
        return test.test(root) || root.operands().stream().anyMatch(operand -> anyMatch(operand, test));
    }

    /** Whether an expression may give another value each time, as {@code rand()} does. */
    public static boolean isVolatile(Expr root) {
        return anyMatch(
                root, part -> part instanceof Expr.Call call && !call.function().deterministic());
    }

    public static boolean isVolatile(Relation root) {
        return hasExpression(root, Trees::isVolatile);
    }

    /** Like {@link #isVolatile(Expr)}, but it also looks inside subqueries. */
    public static boolean hasVolatilePart(Expr root) {
        return isVolatile(root)
                || anyMatch(root, part -> part instanceof Expr.Subquery query && isVolatile(query.relation()));
    }

    /** Whether an expression calls {@code rand} or its like. A user's function is volatile too, but seldom random. */
    public static boolean isRandom(Expr root) {
        return anyMatch(
                root,
                part -> part instanceof Expr.Call call
                        && !call.function().deterministic()
                        && !ExternalCall.binds(call.function()));
    }

    /** Whether a second copy of an expression would give the same value, at no great cost. */
    public static boolean mayBeRepeated(Expr root) {
        return !isVolatile(root) && !anyMatch(root, Expr.Subquery.class::isInstance);
    }

    /** Whether a query uses the fields of one around it. */
    public static boolean isCorrelated(Relation query) {
        return !freeFields(new Expr.Subquery(Expr.Subquery.Kind.EXISTS, List.of(), query))
                .isEmpty();
    }

    /** Whether any expression under a relation passes the test, as a whole. */
    public static boolean hasExpression(Relation root, Predicate<Expr> test) {
        return has(root, relation -> expressions(relation).stream().anyMatch(test));
    }

    /** Whether the relation or any under it passes the test, those of subqueries too. */
    public static boolean has(Relation root, Predicate<Relation> test) {
        List<Relation> all = new ArrayList<>();
        walk(root, all::add);
        return all.stream().anyMatch(test);
    }

    /** Whether some row could make an expression fail the statement. A user's function always can. */
    public static boolean mayFail(Expr root) {
        return anyMatch(root, part -> failsOnSomeValue(part) && anyMatch(part, Expr.Ref.class::isInstance));
    }

    private static boolean failsOnSomeValue(Expr part) {
        return part instanceof Expr.Cast cast
                ? Casts.mayFail(cast.operand().type(), cast.type(), cast.mode())
                : part instanceof Expr.Call call
                        && (!call.function().deterministic() || call.function().mayFail());
    }

    /** The fields that an expression takes from its surroundings, also through its subqueries. */
    public static Set<Field> freeFields(Expr root) {
        Set<Field> used = new HashSet<>();
        Set<Field> defined = new HashSet<>();
        Consumer<Expr> note = part -> {
            if (part instanceof Expr.Ref ref) {
                used.add(ref.field());
            } else if (part instanceof Expr.Lambda lambda) {
                defined.addAll(lambda.parameters());
            }
        };
        walk(root, note.andThen(part -> {
            if (part instanceof Expr.Subquery subquery) {
                walk(subquery.relation(), relation -> defined.addAll(relation.fields()));
                walkExpressions(subquery.relation(), note);
            }
        }));
        used.removeAll(defined);
        return used;
    }

    /** Every scan under a relation, once each. */
    public static List<Relation.Scan> scans(Relation root) {
        List<Relation.Scan> scans = new ArrayList<>();
        walk(root, relation -> {
            if (relation instanceof Relation.Scan scan) {
                scans.add(scan);
            }
        });
        return scans;
    }

    /** Rewrites every relation from the bottom up, those of subqueries too. The rule must keep a relation's fields. */
    public static Relation rewrite(Relation root, UnaryOperator<Relation> rule) {
        return rewrite(root, rule, new HashMap<>());
    }

    /** Rewrites an expression from the bottom up, without entering the relations of subqueries. */
    public static Expr rewrite(Expr root, UnaryOperator<Expr> rule) {
        Effort.spend(1);
        return rule.apply(root.mapOperands(operand -> rewrite(operand, rule)));
    }

    private static void walk(Relation relation, Consumer<Relation> visitor, Set<Integer> seenShared) {
        visitor.accept(relation);
        if (relation instanceof Relation.Shared shared && !seenShared.add(shared.id())) {
            return;
        }
        inputs(relation).forEach(input -> walk(input, visitor, seenShared));
        for (Expr expression : expressions(relation)) {
            walk(expression, part -> {
                if (part instanceof Expr.Subquery subquery) {
                    walk(subquery.relation(), visitor, seenShared);
                }
            });
        }
    }

    private static Relation rewrite(Relation relation, UnaryOperator<Relation> rule, Map<Integer, Relation> bodies) {
        if (relation instanceof Relation.Shared shared) {
            Relation body = bodies.get(shared.id());
            if (body == null) {
                body = rewrite(shared.body(), rule, bodies);
                bodies.put(shared.id(), body);
            }
            return rule.apply(new Relation.Shared(shared.id(), body, shared.fields()));
        }
        UnaryOperator<Expr> inSubqueries = part -> part instanceof Expr.Subquery query
                ? new Expr.Subquery(query.kind(), query.probes(), rewrite(query.relation(), rule, bodies))
                : part;
        return rule.apply(relation.map(input -> rewrite(input, rule, bodies), expr -> rewrite(expr, inSubqueries)));
    }

    private static <T> UnaryOperator<T> recording(List<T> seen) {
        return item -> {
            seen.add(item);
            return item;
        };
    }
}
