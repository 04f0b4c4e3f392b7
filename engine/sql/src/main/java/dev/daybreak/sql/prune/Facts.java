package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Works out the conditions on partition keys that every row of a relation is known to meet. They let a filter on one
 * side of a join prune the other: if all left rows have {@code ds = '20221001'} and the join is on {@code ds}, only
 * that partition of the right side can match.
 */
final class Facts {
    private final Predicates predicates;
    private final IdentityHashMap<Relation, RowSet> known = new IdentityHashMap<>();

    Facts(Predicates predicates) {
        this.predicates = predicates;
    }

    RowSet of(Relation relation) {
        RowSet rows = known.get(relation);
        if (rows == null) {
            rows = derive(relation);
            known.put(relation, rows);
        }
        return rows;
    }

    private RowSet derive(Relation relation) {
        if (relation instanceof Relation.Filter filter) {
            return predicates.narrow(of(filter.input()), filter.condition());
        }
        if (relation instanceof Relation.Unary unary) {
            return of(unary.input());
        }
        if (relation instanceof Relation.Project || relation instanceof Relation.Shared) {
            List<Link> links =
                    KeyFields.sources(relation).stream().map(Link::reversed).toList();
            return of(Trees.inputs(relation).get(0)).renamed(links);
        }
        if (relation instanceof Relation.Aggregate aggregate) {
            // A set without keys yields a row even from no input, and a key that a set leaves out is NULL.
            boolean plain = !aggregate.keys().isEmpty() && aggregate.sets().equals(List.of(aggregate.keys()));
            return plain ? of(aggregate.input()).on(aggregate.keys()) : RowSet.ALL;
        }
        if (relation instanceof Relation.Join join) {
            return switch (join.kind()) {
                case INNER -> predicates.narrow(of(join.left()).and(of(join.right())), join.condition());
                case LEFT, SEMI, ANTI -> of(join.left());
                case RIGHT -> of(join.right());
                case FULL -> RowSet.ALL;
            };
        }
        return RowSet.ALL;
    }
}
