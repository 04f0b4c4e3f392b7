package dev.daybreak.app.web.table.column;

import dev.daybreak.app.web.table.column.LineageNode.Side;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.project.columns.ColumnLineage;
import dev.daybreak.project.columns.ColumnLineage.Reached;
import dev.daybreak.sql.flow.TableColumn;
import java.util.List;
import java.util.function.Predicate;

/**
 * The part of one column's lineage that a page can show, the nearest first.
 *
 * @param whole false if there is more
 */
public record NearLineage(List<LineageNode> upstream, List<LineageNode> downstream, boolean whole) {
    /** Through filters, a walk soon reaches every column of hundreds of tables. */
    private static final int MOST_TABLES_FOLLOWED = 30;

    private static final int MOST_ON_A_SIDE = 100;

    static NearLineage of(ColumnGraph graph, TableColumn column, Predicate<Reached> wanted) {
        ColumnLineage lineage = ColumnLineage.near(graph, column, wanted, MOST_TABLES_FOLLOWED);
        List<LineageNode> upstream = LineageNode.group(Side.UPSTREAM, lineage.upstream(), column);
        List<LineageNode> downstream = LineageNode.group(Side.DOWNSTREAM, lineage.downstream(), column);
        return new NearLineage(
                upstream.stream().limit(MOST_ON_A_SIDE).toList(),
                downstream.stream().limit(MOST_ON_A_SIDE).toList(),
                lineage.whole() && Math.max(upstream.size(), downstream.size()) <= MOST_ON_A_SIDE);
    }

    public int size() {
        return upstream.size() + downstream.size();
    }
}
