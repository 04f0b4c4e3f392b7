package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.ArrayList;
import java.util.List;

/** Resolves one join of two resolved sides. */
record JoinResolver(Environment environment, TableExpression.Join join, ScopedRelation left, ScopedRelation right) {
    ScopedRelation resolve() {
        Relation.JoinKind kind = switch (join.type()) {
            case INNER, CROSS -> Relation.JoinKind.INNER;
            case LEFT -> Relation.JoinKind.LEFT;
            case RIGHT -> Relation.JoinKind.RIGHT;
            case FULL -> Relation.JoinKind.FULL;
            case LEFT_SEMI -> Relation.JoinKind.SEMI;
            case LEFT_ANTI -> Relation.JoinKind.ANTI;
        };
        if (join.natural() || !join.using().isEmpty()) {
            return using(kind, join.natural() ? commonNames() : join.using());
        }
        Scope both = left.scope().plus(right.scope());
        Expr condition = join.on() == null
                ? Conditions.TRUE
                : environment.expressions(both, Clause.perRow("ON")).condition(join.on());
        return joined(kind, condition, both);
    }

    /** Each pair of columns becomes one, which comes first and answers to the bare name. */
    private ScopedRelation using(Relation.JoinKind kind, List<Name> names) {
        Conversions conversions = environment.context().conversions;
        List<Expr> equalities = new ArrayList<>();
        List<Scope.Entry> entries = new ArrayList<>();
        for (Name name : names) {
            Expr ours = left.scope().column(name);
            Expr theirs = right.scope().column(name);
            List<Expr> pair = conversions.comparable(List.of(ours, theirs), name);
            equalities.add(new Expr.Compare(SqlComparison.EQUAL, pair.get(0), pair.get(1)));
            Expr merged = switch (kind) {
                case INNER, LEFT, SEMI, ANTI -> ours;
                case RIGHT -> theirs;
                case FULL -> conversions.choice(List.of(new Expr.IsNull(ours)), List.of(theirs, ours), name);
            };
            entries.add(new Scope.Entry("", name.value(), merged, false));
        }
        List<String> mergedNames = names.stream().map(Name::value).toList();
        for (Scope.Entry entry : left.scope().plus(right.scope()).entries()) {
            entries.add(mergedNames.contains(entry.name()) ? entry.merged() : entry);
        }
        return joined(kind, Conditions.all(equalities), new Scope(entries, environment.outer()));
    }

    private ScopedRelation joined(Relation.JoinKind kind, Expr condition, Scope both) {
        return new ScopedRelation(
                new Relation.Join(kind, left.relation(), right.relation(), condition),
                kind.keepsRightFields() ? both : left.scope().hiding(right.scope()));
    }

    private List<Name> commonNames() {
        List<String> theirs =
                right.scope().star(null, join).stream().map(Scope.Entry::name).toList();
        return left.scope().star(null, join).stream()
                .map(Scope.Entry::name)
                .filter(theirs::contains)
                .map(name -> new Name(join.span(), name))
                .toList();
    }
}
