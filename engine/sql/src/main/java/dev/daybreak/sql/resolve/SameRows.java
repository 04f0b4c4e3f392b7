package dev.daybreak.sql.resolve;

import com.google.common.collect.Sets;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes every use of a variable, or of the FROM of a multi-insert, see the same rows. The script writes such a source
 * once, but each use of it is resolved and run separately. That gives the same result as sharing the rows, unless they
 * could come out differently each time, and then the source is marked to be computed only once.
 */
final class SameRows {
    private static final Set<String> PICK_ANY_OF_A_TIE = Set.of("arg_max", "arg_min", "max_by", "min_by");

    private final Bindings variables;

    /** The parts of this statement that are resolved more than once, each with an identity for its rows. */
    private final IdentityHashMap<Node, Object> repeated = new IdentityHashMap<>();

    SameRows(Bindings variables) {
        this.variables = variables;
    }

    /** Announces what the queries of a multi-insert have in common: their WITH entries, and their source. */
    void expectInBoth(Query one, Query other) {
        Set<Node> parts = Sets.newIdentityHashSet();
        parts.addAll(Children.all(other, Node.class));
        one.with().stream().filter(parts::contains).forEach(this::expect);
        if (one.body() instanceof QueryBody.Select select) {
            TableExpression source = select.from();
            while (!parts.contains(source) && source instanceof TableExpression.LateralView ownView) {
                source = ownView.input();
            }
            Optional.ofNullable(source).ifPresent(this::expect);
        }
    }

    /** Announces a part of the statement that will be resolved more than once. */
    void expect(Node part) {
        repeated.computeIfAbsent(part, first -> new Object());
    }

    Relation of(Node part, Relation rows) {
        Object identity = repeated.get(part);
        return identity != null && mayVary(rows) ? new Relation.Once(identity, false, rows) : rows;
    }

    Relation ofSubquery(Query query, Relation rows) {
        return repeated.containsKey(query) && !Trees.isCorrelated(rows) ? of(query, rows) : rows;
    }

    /** @param definition a variable, or else a WITH entry */
    Relation of(Bindings.Table definition, Relation rows) {
        return isVarying(definition, rows) ? new Relation.Once(definition, true, rows) : of(definition.entry(), rows);
    }

    /** @param row the variable's value, as a row of one column */
    Optional<Expr> of(Bindings.Value variable, Relation row) {
        return isVarying(variable, row)
                ? Optional.of(
                        new Expr.Subquery(Expr.Subquery.Kind.SCALAR, List.of(), new Relation.Once(variable, true, row)))
                : Optional.empty();
    }

    private boolean isVarying(Bindings.Binding binding, Relation rows) {
        return variables.holds(binding) && mayVary(rows);
    }

    /** Beside a random value, whatever depends on the order of rows can vary, since engines break ties by chance. */
    static boolean mayVary(Relation source) {
        Relation rows = Trees.rewrite(
                source, part -> part instanceof Relation.Once ? new Relation.Values(part.fields(), List.of()) : part);
        return Trees.isVolatile(rows)
                || Trees.has(rows, Relation.Limit.class::isInstance)
                || Trees.hasExpression(rows, value -> Trees.anyMatch(value, SameRows::dependsOnOrder));
    }

    private static boolean dependsOnOrder(Expr part) {
        return part instanceof Expr.Aggregation call
                && (call.function().collects()
                        || call.function().kind() == FunctionKind.WINDOW
                        || call.over().filter(over -> !over.order().isEmpty()).isPresent()
                        || PICK_ANY_OF_A_TIE.contains(call.function().name()));
    }
}
