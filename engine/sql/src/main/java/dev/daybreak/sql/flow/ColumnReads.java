package dev.daybreak.sql.flow;

import com.google.common.collect.Sets;
import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Predicts which columns of each table a script will read, in the form in which its run would record them. Where that
 * cannot be worked out, all of the table's columns count as read.
 */
public final class ColumnReads {
    private final Map<TableName, ColumnSet> reads = new HashMap<>();
    private boolean everyColumnCounts;

    private ColumnReads() {}

    /** Views are written out, so the tables beneath them are named. */
    public static Map<TableName, ColumnSet> of(List<ResolvedStatement> script) {
        var found = new ColumnReads();
        script.forEach(found::add);
        return found.reads;
    }

    private void add(ResolvedStatement resolved) {
        everyColumnCounts |= ColumnFlow.selectsByExclusion(resolved.statement());
        Set<TableName> scanned = new HashSet<>();
        for (Relation relation : resolved.relations()) {
            ColumnFlow flow = ColumnFlow.of(relation);
            for (Relation.Scan scan : Trees.scans(relation)) {
                scanned.add(scan.table().name());
                note(scan.table().name(), everyColumnCounts ? ColumnSet.ALL : flow.usedOf(scan.table()));
            }
            Trees.walkExpressions(relation, part -> {
                if (part instanceof Expr.LatestPartition latest) {
                    note(latest.table(), firstKeyOf(latest.table(), relation));
                }
            });
        }
        // A variable is computed where it is used, and a view where it is read.
        boolean onlyDefines =
                resolved.statement() instanceof Command.AssignTable || resolved.plan() instanceof Plan.CreateView;
        Sets.difference(resolved.tables().tables(kind -> kind == TableUse.Kind.READ), scanned)
                .forEach(table -> note(table, onlyDefines ? ColumnSet.NONE : ColumnSet.ALL));
        if (resolved.isUnknown()) {
            // It may use a variable, whose tables an earlier statement has named.
            reads.replaceAll((table, columns) -> ColumnSet.ALL);
            resolved.tables().uses().forEach(use -> note(use.table(), ColumnSet.ALL));
        }
        resolved.resourceTables().forEach(table -> note(table, ColumnSet.ALL));
    }

    /** {@code MAX_PT} depends on that column alone, whose name only a scan of the same table gives. */
    private static ColumnSet firstKeyOf(TableName table, Relation relation) {
        return Trees.scans(relation).stream()
                .filter(scan -> scan.table().name().equals(table))
                .flatMap(scan -> scan.table().partitionColumns().stream())
                .findFirst()
                .map(key -> ColumnSet.of(List.of(key.name())))
                .orElse(ColumnSet.ALL);
    }

    private void note(TableName table, ColumnSet columns) {
        reads.merge(table, columns, ColumnSet::plus);
    }
}
