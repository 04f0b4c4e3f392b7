package dev.daybreak.app.web.table.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.graph.Drawing;
import dev.daybreak.app.web.graph.Drawing.Link;
import dev.daybreak.app.web.graph.Layout;
import dev.daybreak.app.web.table.column.LineageNode.Side;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.sql.flow.Influence.Use;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.table.TableName;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the boxes and arrows of a column's lineage, which can reach most of a large project. */
public final class LineageChart {
    private static final String CENTRE = "centre";
    private static final int MOST_BOXES = 30;

    /** What passes along an arrow. Where several things do, the first counts. */
    public enum Passing {
        VALUE,
        FILTER,
        ASSUMED
    }

    private record Ends(String from, String to) {}

    private final TableColumn centre;
    private final Map<String, LineageNode> drawn = new LinkedHashMap<>();
    private final Map<Ends, Passing> arrows = new LinkedHashMap<>();
    private final Drawing drawing;
    private final boolean whole;

    /** The nearest are drawn. A side that has few leaves its room to the other. */
    LineageChart(ColumnGraph graph, TableColumn centre, NearLineage lineage) {
        this.centre = centre;
        List<LineageNode> upstream = lineage.upstream();
        List<LineageNode> downstream = lineage.downstream();
        this.whole = lineage.whole() && lineage.size() <= MOST_BOXES;
        int above = Math.min(upstream.size(), Math.max(MOST_BOXES / 2, MOST_BOXES - downstream.size()));
        List<LineageNode> sources = upstream.subList(0, above);
        List<LineageNode> uses = downstream.subList(0, Math.min(downstream.size(), MOST_BOXES - above));
        Map<String, String> labels = new LinkedHashMap<>();
        Lists.reverse(sources).forEach(node -> labels.put(node.id(), node.label()));
        labels.put(CENTRE, centre.toString());
        uses.forEach(node -> labels.put(node.id(), node.label()));
        connect(graph, sources);
        connect(graph, uses);
        this.drawing = Layout.sideways(
                labels,
                arrows.keySet().stream()
                        .map(ends -> new Link(ends.from(), ends.to(), List.of(), false))
                        .toList());
    }

    public Drawing drawing() {
        return drawing;
    }

    /** Empty for the column itself. */
    public Optional<LineageNode> node(Drawing.Box box) {
        return Optional.ofNullable(drawn.get(box.id()));
    }

    public Passing passing(Link link) {
        return requireNonNull(arrows.get(new Ends(link.parent(), link.child())));
    }

    public boolean has(Passing passing) {
        return arrows.containsValue(passing);
    }

    public boolean isWhole() {
        return whole;
    }

    public int boxes() {
        return drawn.size();
    }

    /** The arrows are the scripts' own steps between the boxes, since the walk keeps only one way to each column. */
    private void connect(ColumnGraph graph, List<LineageNode> nodes) {
        Map<TableColumn, String> boxOf = new TreeMap<>(Map.of(centre, CENTRE));
        for (LineageNode node : nodes) {
            drawn.put(node.id(), node);
            node.columns().forEach(column -> boxOf.put(column, node.id()));
        }
        for (TableName table :
                boxOf.keySet().stream().map(TableColumn::table).distinct().toList()) {
            List<String> forRows = standingForRows(table, nodes);
            for (var step : Lists.transform(graph.into(table), ColumnGraph.Step::link)) {
                Stream<String> targets =
                        step.target().isRows() ? forRows.stream() : Stream.ofNullable(boxOf.get(step.target()));
                targets.forEach(target -> add(
                        boxOf.get(step.source()), target, step.use() == Use.VALUE && !step.assumed(), step.assumed()));
            }
        }
        nodes.forEach(node -> attachIfLoose(node, boxOf.get(node.ways().get(0).from())));
    }

    /** What decides a table's rows bears on all its boxes. One arrow to the box of its other columns says as much. */
    private List<String> standingForRows(TableName table, List<LineageNode> nodes) {
        if (table.equals(centre.table())) {
            return List.of(CENTRE);
        }
        List<LineageNode> own =
                nodes.stream().filter(node -> node.table().equals(table)).toList();
        boolean onlyValues = own.stream().allMatch(LineageNode::carriesValue);
        return own.stream()
                .filter(node -> onlyValues || !node.carriesValue())
                .map(LineageNode::id)
                .toList();
    }

    /** A step that starts from a table's rows, as a count or an assumed one does, may have no box to start from. */
    private void attachIfLoose(LineageNode node, @Nullable String nearer) {
        boolean upstream = node.side() == Side.UPSTREAM;
        if (arrows.keySet().stream().noneMatch(ends -> node.id().equals(upstream ? ends.from() : ends.to()))) {
            add(upstream ? node.id() : nearer, upstream ? nearer : node.id(), node.carriesValue(), node.isAssumed());
        }
    }

    private void add(@Nullable String from, @Nullable String to, boolean value, boolean assumed) {
        if (from != null && to != null && !from.equals(to)) {
            Passing passing = value && carriesValue(from) && carriesValue(to)
                    ? Passing.VALUE
                    : assumed ? Passing.ASSUMED : Passing.FILTER;
            arrows.merge(new Ends(from, to), passing, BinaryOperator.minBy(Comparator.naturalOrder()));
        }
    }

    private boolean carriesValue(String box) {
        return box.equals(CENTRE) || requireNonNull(drawn.get(box)).carriesValue();
    }
}
