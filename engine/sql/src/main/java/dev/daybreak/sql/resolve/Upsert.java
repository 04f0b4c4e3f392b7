package dev.daybreak.sql.resolve;

import dev.daybreak.sql.function.BoundFunction;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Over;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Projections;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Resolves an INSERT into a table with a primary key, where a new row replaces an earlier row that has the same key.
 */
record Upsert(Context context, Target target, Node written) {
    /** @param rows in the table's columns */
    Plan.Insert of(Relation rows) {
        Relation latest = lastOfEachKey(rows);
        if (target.overwrite()) {
            return new Plan.Insert(target, latest);
        }
        int id = context.nextId();
        Supplier<Relation> added = () -> new Relation.Shared(id, latest, Relations.copies(context, latest.fields()));
        Relation stored = Relations.scan(context, target.table(), written);
        if (!target.partition().values().isEmpty()) {
            stored = new Relation.Filter(stored, Conditions.inPartitions(stored, List.of(target.partition())));
        }
        if (!target.dynamicKeys().isEmpty()) {
            stored = join(Relation.JoinKind.SEMI, stored, added.get(), target.dynamicKeys());
        }
        Relation kept = join(Relation.JoinKind.ANTI, stored, added.get(), key());
        return new Plan.Insert(
                new Target(target.table(), target.partition(), true),
                Relations.unionAll(context, List.of(kept, added.get())));
    }

    private Relation lastOfEachKey(Relation rows) {
        Assignment place = rowNumber(List.of(), List.of());
        Assignment age = rowNumber(
                values(rows, key()), List.of(new Ordering(place.field().ref(), true, false)));
        Relation numbered = Projections.extended(Projections.extended(rows, List.of(place)), List.of(age));
        Expr isLast = new Expr.Compare(SqlComparison.EQUAL, age.field().ref(), Literals.bigint(1));
        return Projections.keeping(new Relation.Filter(numbered, isLast), rows.fields());
    }

    private Assignment rowNumber(List<Expr> partition, List<Ordering> order) {
        BoundFunction function = new Binder(context).bind("row_number", written).function();
        Over over = new Over(partition, order, Optional.empty());
        return context.assign(
                "number",
                new Expr.Aggregation(function, List.of(), false, List.of(), Optional.empty(), Optional.of(over)));
    }

    private Relation join(Relation.JoinKind kind, Relation left, Relation right, List<Column> columns) {
        List<Expr> ours = values(left, columns);
        List<Expr> theirs = values(right, columns);
        return new Relation.Join(
                kind,
                left,
                right,
                Conditions.all(IntStream.range(0, columns.size())
                        .<Expr>mapToObj(i -> new Expr.Compare(SqlComparison.EQUAL, ours.get(i), theirs.get(i)))
                        .toList()));
    }

    private List<Column> key() {
        return Stream.concat(target.table().primaryKey().stream(), target.dynamicKeys().stream())
                .toList();
    }

    private List<Expr> values(Relation rows, List<Column> columns) {
        return columns.stream()
                .<Expr>map(column -> rows.fields()
                        .get(target.table().allColumns().indexOf(column))
                        .ref())
                .toList();
    }
}
