package dev.daybreak.sql.prune;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out which partitions each scan of a query needs, so that the others are not read.
 *
 * <p>It passes a <i>demand</i> down the plan from the root: the set of rows that the result depends on. A filter
 * narrows the demand, a LIMIT resets it to all rows, and what reaches a scan gives its partitions. A demand can cross
 * an outer join because NULL never meets a range of a {@link RowSet}: if pruning takes away a row's partner, the row is
 * padded with NULLs, and is then outside the demand too.
 */
public final class Pruning {
    private record Visit(int sharedId, RowSet demand) {}

    private final Map<Integer, PartitionFilter> byScan = new HashMap<>();
    private final Set<Visit> visited = new HashSet<>();
    private final Predicates predicates;
    private final Facts facts;

    private Pruning(Relation root, KeyProbe probe) {
        this.predicates = new Predicates(KeyFields.of(root), probe);
        this.facts = new Facts(predicates);
    }

    public static Pruning of(Relation root) {
        return probing(root, KeyProbe.NONE);
    }

    /** A probe tries only some values, so the result tells what a scan asks for, and must not choose its files. */
    public static Pruning probing(Relation root, KeyProbe probe) {
        Pruning pruning = new Pruning(root, probe);
        pruning.demand(root, RowSet.ALL);
        return pruning;
    }

    public PartitionFilter partitions(Relation.Scan scan) {
        return RowSet.withoutUnknowns(conditions(scan));
    }

    /** The same, with a range that has no ends for each condition whose value only the engine knows. */
    public PartitionFilter conditions(Relation.Scan scan) {
        return byScan.getOrDefault(scan.id(), PartitionFilter.ALL);
    }

    /** Whether a condition on a partition key reaches the scan, even one whose value only the engine knows. */
    public boolean isFiltered(Relation.Scan scan) {
        return !conditions(scan).coversAll();
    }

    private void demand(Relation relation, RowSet rows) {
        for (Expr expression : Trees.expressions(relation)) {
            Trees.walk(expression, part -> {
                if (part instanceof Expr.Subquery subquery) {
                    demand(subquery.relation(), RowSet.ALL);
                }
            });
        }
        if (relation instanceof Relation.Scan scan) {
            byScan.merge(scan.id(), rows.partitions(scan.partitionFields()), PartitionFilter::or);
        } else if (relation instanceof Relation.Filter filter) {
            demand(filter.input(), predicates.narrow(rows, filter.condition()));
        } else if (relation instanceof Relation.Project project) {
            demand(project.input(), rows.renamed(KeyFields.sources(project)).on(unwindowed(project)));
        } else if (relation instanceof Relation.Join join) {
            demandSides(join, rows);
        } else if (relation instanceof Relation.Aggregate aggregate) {
            demand(aggregate.input(), rows.on(aggregate.keys()));
        } else if (relation instanceof Relation.SetOperation operation) {
            for (Relation branch : operation.branches()) {
                demand(branch, rows.renamed(operation.fields(), branch.fields()));
            }
        } else if (relation instanceof Relation.Shared shared) {
            RowSet inner = rows.renamed(shared.fields(), shared.body().fields());
            if (visited.add(new Visit(shared.id(), inner))) {
                demand(shared.body(), inner);
            }
        } else {
            // Which rows a LIMIT keeps depends on all of them, and so would the result of an operator not listed here.
            boolean rowByRow = relation instanceof Relation.Sort
                    || relation instanceof Relation.Broadcast
                    || relation instanceof Relation.Generate
                    || (relation instanceof Relation.Once once && !once.lasting());
            Trees.inputs(relation).forEach(input -> demand(input, rowByRow ? rows.on(input.fields()) : RowSet.ALL));
        }
    }

    /** A side whose unmatched rows reach the result cannot be narrowed by the join's condition. */
    private void demandSides(Relation.Join join, RowSet rows) {
        boolean keepsLeft = join.kind() == Relation.JoinKind.LEFT
                || join.kind() == Relation.JoinKind.FULL
                || join.kind() == Relation.JoinKind.ANTI;
        boolean keepsRight = join.kind() == Relation.JoinKind.RIGHT || join.kind() == Relation.JoinKind.FULL;
        RowSet matched =
                predicates.narrow(rows.and(facts.of(join.left())).and(facts.of(join.right())), join.condition());
        demand(join.left(), (keepsLeft ? rows : matched).on(join.left().fields()));
        demand(join.right(), (keepsRight ? rows : matched).on(join.right().fields()));
    }

    /** The input's fields by which rows can be removed without changing any window function's value for the rest. */
    private static List<Field> unwindowed(Relation.Project project) {
        List<Field> fields = new ArrayList<>(project.input().fields());
        for (Assignment column : project.columns()) {
            Trees.walk(column.value(), part -> {
                if (part instanceof Expr.Aggregation call && call.over().isPresent()) {
                    fields.removeIf(field -> !call.over().get().partition().contains(field.ref()));
                }
            });
        }
        return fields;
    }
}
