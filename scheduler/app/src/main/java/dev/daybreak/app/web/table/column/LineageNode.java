package dev.daybreak.app.web.table.column;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.columns.ColumnLineage.Reached;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.table.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/**
 * One box in the drawing of a column's lineage. A column whose value flows to or from that column has a box of its own.
 * The other columns of a table, such as those linked only by a filter, share one box, since a single filter bears on
 * every column of its result and would otherwise crowd the drawing.
 *
 * @param ways how the walk came to its columns, the nearest first
 */
public record LineageNode(Side side, List<Reached> ways) {

    public enum Side {
        UPSTREAM,
        DOWNSTREAM
    }

    /** The nearest first, and of those that are as near, the values. */
    static List<LineageNode> group(Side side, List<Reached> reached, TableColumn centre) {
        Set<TableColumn> valued = reached.stream()
                .filter(Reached::carriesValue)
                .map(Reached::column)
                .collect(toSet());
        return reached.stream()
                .filter(way -> !way.column().equals(centre))
                .collect(groupingBy(
                        way -> valued.contains(way.column())
                                ? way.column()
                                : way.column().table(),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(ways -> new LineageNode(side, ways))
                .toList();
    }

    public TableName table() {
        return ways.get(0).column().table();
    }

    public List<TableColumn> columns() {
        return ways.stream().map(Reached::column).distinct().toList();
    }

    public List<String> tasks() {
        return ways.stream().flatMap(way -> way.task().stream()).distinct().toList();
    }

    public int distance() {
        return ways.get(0).distance();
    }

    public boolean carriesValue() {
        return ways.stream().anyMatch(Reached::carriesValue);
    }

    public boolean isAssumed() {
        return ways.stream().allMatch(Reached::assumed);
    }

    /** As the command's report says it. */
    public String use() {
        return carriesValue() ? "value" : isAssumed() ? "assumed" : "filter";
    }

    public String label() {
        List<TableColumn> columns = columns();
        return columns.size() == 1 ? columns.get(0).toString() : table() + " (" + columns.size() + " columns)";
    }

    String id() {
        return side + " " + label();
    }
}
