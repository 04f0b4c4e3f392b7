package dev.daybreak.sql.external;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * Makes DuckDB pass sorted rows to a user's function in their sorted order. Scripts rely on that when a function above
 * DISTRIBUTE BY and SORT BY remembers the row before. Left alone, DuckDB would divide the rows among its threads, and
 * move later filters ahead of the function. It does neither across a LIMIT, so this class puts a LIMIT that is too
 * large to cut any row on each side of the call.
 */
public final class RowOrder {
    /** The largest LIMIT that DuckDB takes. */
    private static final OptionalLong ALL_ROWS = OptionalLong.of((1L << 62) - 1);

    private RowOrder() {}

    /** The same query, for DuckDB. */
    public static Relation kept(Relation root) {
        return Trees.has(root, RowOrder::countsOnOrder) ? Trees.rewrite(root, RowOrder::fenced) : root;
    }

    /** Rows that were stored as they came, marked as sorted if they were. A sort without keys does nothing else. */
    public static Relation ofStored(Relation.Scan stored, Relation source) {
        return isSorted(source) ? new Relation.Sort(stored, List.of(), List.of()) : stored;
    }

    /** Whether the rows come from a sort, through operators that keep their order. */
    static boolean isSorted(Relation relation) {
        return relation instanceof Relation.Sort
                || (passesRowsOn(relation) && isSorted(Trees.inputs(relation).get(0)));
    }

    /** Whether the operator takes one row of its one input at a time. */
    static boolean passesRowsOn(Relation relation) {
        if (relation instanceof Relation.Project project) {
            return project.columns().stream()
                    .noneMatch(column -> Trees.anyMatch(column.value(), Expr.Aggregation.class::isInstance));
        }
        return relation instanceof Relation.Filter
                || relation instanceof Relation.Generate
                || relation instanceof Relation.Limit
                || relation instanceof Relation.Once
                || relation instanceof Relation.Shared;
    }

    private static boolean countsOnOrder(Relation relation) {
        List<Relation> inputs = Trees.inputs(relation);
        return inputs.size() == 1
                && Calls.madeBy(relation).stream().anyMatch(function -> !function.deterministic())
                && isSorted(inputs.get(0));
    }

    private static Relation fenced(Relation relation) {
        if (countsOnOrder(relation)) {
            return fence(relation.map(RowOrder::fence, UnaryOperator.identity()));
        }
        // A WITH entry is stored before it is read, and must be in order by then.
        return relation instanceof Relation.Shared && isSorted(relation)
                ? relation.map(RowOrder::fence, UnaryOperator.identity())
                : relation;
    }

    private static Relation fence(Relation rows) {
        return new Relation.Limit(rows, ALL_ROWS, 0);
    }
}
