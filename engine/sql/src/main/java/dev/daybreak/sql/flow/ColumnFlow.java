package dev.daybreak.sql.flow;

import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.SelectItem;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table columns that a query's result depends on. A change in any other column cannot change the result.
 *
 * @param columns for each field, what decides its value in a given row
 * @param rows what decides which rows there are, and so bears on every field
 * @param joinKeys each set holds columns whose values the relation compares for equality
 */
public record ColumnFlow(List<Set<Influence>> columns, Set<Influence> rows, List<Set<TableColumn>> joinKeys) {
    public static ColumnFlow of(Relation relation) {
        return new FlowTracer(Influence.Use.VALUE).trace(relation);
    }

    /** For the rows after an UPDATE or a MERGE, whose WHERE and WHEN have become conditions of CASE expressions. */
    public static ColumnFlow of(Plan.Rewrite rewrite) {
        return new FlowTracer(Influence.Use.FILTER).trace(rewrite.rows());
    }

    /** A result that uses all data columns may come from a {@code *}, and would then change with a new one too. */
    public ColumnSet usedOf(TableSchema table) {
        ColumnSet used = ColumnSet.of(Stream.concat(columns.stream().flatMap(Set::stream), rows.stream())
                .map(Influence::source)
                .filter(source -> source.table().equals(table.name()) && !source.isRows())
                .map(TableColumn::column)
                .toList());
        return table.columns().stream().allMatch(column -> used.contains(column.name())) ? ColumnSet.ALL : used;
    }

    /** Whether a statement selects all columns but some, so that it would take in a new one without using all. */
    public static boolean selectsByExclusion(Statement statement) {
        return Children.all(statement, SelectItem.class).stream().anyMatch(ColumnFlow::excludes);
    }

    private static boolean excludes(SelectItem item) {
        return item instanceof SelectItem.All all
                ? !all.except().isEmpty() || !all.replace().isEmpty()
                : ((SelectItem.Value) item).mayBePattern();
    }
}
