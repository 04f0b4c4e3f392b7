package dev.daybreak.dqc.explain;

import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.scan.Syntax;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures the {@link Parts} of a metric on any day of a table, for all rows or by group. It can rename the metric's
 * columns, so that the same metric can be measured on an upstream table that calls them something else.
 *
 * @param columns for each column that the metric names, what the table calls it
 */
record Probe(Parts parts, Map<String, String> columns) {
    static final Probe ROWS = new Probe(Parts.ROWS, Map.of());

    /** A breakdown with more rows than this says nothing that a person could read. */
    private static final int MOST_GROUPS = 20_000;

    /** The figures of each group of rows. Empty if there are too many. */
    Optional<Map<List<@Nullable Object>, Figure>> measure(
            Workspace workspace, Surroundings.Place place, List<Expression> keys) {
        var rows = new CheckedRows(workspace, place.table(), place.slice());
        if (keys.isEmpty() && equals(ROWS)) {
            double count = (double) rows.count();
            return Optional.of(Map.of(List.of(), new Figure(count, count, count, count)));
        }
        List<List<@Nullable Object>> groups = rows.fetch(Syntax.select(
                        Stream.concat(keys.stream(), parts.expressions().stream())
                                .toList(),
                        source(place.table()))
                .groupBy(keys)
                .limit(MOST_GROUPS + 1L));
        Map<List<@Nullable Object>, Figure> figures = new HashMap<>();
        groups.forEach(row -> figures.merge(
                row.subList(0, keys.size()), Figure.of(row.subList(keys.size(), row.size())), Figure::plus));
        return Optional.of(figures).filter(unused -> groups.size() <= MOST_GROUPS);
    }

    /** The figures by the values that some columns have, as text. */
    Map<Map<String, @Nullable String>, Figure> byColumns(
            Workspace workspace, Surroundings.Place place, List<String> names) {
        // The metric's own names may hide the table's, so the columns go by others meanwhile.
        Map<String, String> all = new LinkedHashMap<>(columns);
        names.forEach(name -> all.put("by " + name, name));
        Map<Map<String, @Nullable String>, Figure> figures = new LinkedHashMap<>();
        new Probe(parts, all)
                .measure(
                        workspace,
                        place,
                        names.stream().map(name -> Syntax.column("by " + name)).toList())
                .orElse(Map.of())
                .forEach((cells, figure) -> {
                    Map<String, @Nullable String> values = new LinkedHashMap<>();
                    IntStream.range(0, names.size())
                            .forEach(i -> values.put(
                                    names.get(i), cells.get(i) == null ? null : CellValues.text(cells.get(i))));
                    figures.merge(values, figure, Figure::plus);
                });
        return figures;
    }

    private TableExpression source(TableName table) {
        if (columns.entrySet().stream().allMatch(column -> column.getKey().equals(column.getValue()))) {
            return Syntax.table(table);
        }
        Query renamed = Syntax.select(
                        columns.values().stream().map(Syntax::column).toList(), Syntax.table(table))
                .query();
        return new TableExpression.Derived(
                Syntax.GENERATED,
                renamed,
                Syntax.name("renamed"),
                columns.keySet().stream().map(Syntax::name).toList());
    }
}
