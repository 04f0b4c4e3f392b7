package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Relation;
import org.jspecify.annotations.Nullable;

/** Rows, and the names by which expressions reach their columns. */
record ScopedRelation(Relation relation, Scope scope) {
    static ScopedRelation of(String table, Relation relation, @Nullable Scope outer) {
        return new ScopedRelation(relation, Scope.of(table, relation.fields(), outer));
    }
}
