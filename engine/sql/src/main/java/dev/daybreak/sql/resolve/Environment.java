package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings in which a query is resolved: the statement's shared context, the WITH entries and variables in
 * force, and the queries around it.
 *
 * @param outer the columns of the queries around it, if it is a subquery in an expression
 */
record Environment(
        Context context, Bindings bindings, @Nullable Scope outer) {
    Environment with(Bindings inner) {
        return new Environment(context, inner, outer);
    }

    /** A definition sees no column of the place that mentions it. */
    Environment ofDefinition(Bindings around) {
        return new Environment(context, around, null);
    }

    Relation query(Query query) {
        return new QueryResolver(this).resolve(query);
    }

    ScopedRelation from(TableExpression table) {
        return new FromResolver(this, List.of()).resolve(table);
    }

    /** Resolves expressions over the columns of a scope. */
    ExpressionResolver expressions(Scope scope, Clause clause) {
        return new ExpressionResolver(this, scope, clause);
    }

    Scope noColumns() {
        return new Scope(List.of(), outer);
    }
}
