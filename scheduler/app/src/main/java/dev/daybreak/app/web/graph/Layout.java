package dev.daybreak.app.web.graph;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.app.web.graph.Drawing.Link;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays boxes out in layers with ELK, which no other class touches, so that it loads only when a graph is asked for. */
public final class Layout {
    private static final int MOST_SIDE_BY_SIDE = 8;
    private static final int MOST_LINKS_UNTANGLED = 40;
    private static final int PIXELS_A_LETTER = 7;
    private static final int PIXELS_AROUND_LABEL = 50;

    private Layout() {}

    /** @param names what each box says, by its id; parents first */
    static Drawing of(Map<String, String> names, List<Link> links) {
        return of(names, links, widestLayer(names.keySet(), links) <= MOST_SIDE_BY_SIDE);
    }

    /** From left to right, whatever the graph's shape. */
    public static Drawing sideways(Map<String, String> names, List<Link> links) {
        return of(names, links, false);
    }

    private static synchronized Drawing of(Map<String, String> names, List<Link> links, boolean downwards) {
        ElkNode root = root(downwards);
        // Further tries untangle a sparse graph; a dense one only takes longer.
        root.setProperty(LayeredOptions.THOROUGHNESS, links.size() <= MOST_LINKS_UNTANGLED ? 7 : 1);
        Map<String, ElkNode> nodes = new LinkedHashMap<>();
        names.forEach((id, name) -> {
            ElkNode node = ElkGraphUtil.createNode(root);
            node.setDimensions(width(Drawing.label(name)), Drawing.BOX_HEIGHT);
            nodes.put(id, node);
        });
        Map<Link, ElkEdge> edges = new LinkedHashMap<>();
        links.forEach(link ->
                edges.put(link, ElkGraphUtil.createSimpleEdge(nodes.get(link.parent()), nodes.get(link.child()))));
        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());
        return new Drawing(
                (int) root.getWidth(),
                (int) root.getHeight(),
                names.entrySet().stream()
                        .map(entry -> box(entry.getKey(), entry.getValue(), requireNonNull(nodes.get(entry.getKey()))))
                        .toList(),
                edges.entrySet().stream()
                        .map(entry -> new Drawing.Arrow(entry.getKey(), curve(entry.getValue(), downwards)))
                        .toList());
    }

    private static ElkNode root(boolean downwards) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(LayeredOptions.DIRECTION, downwards ? Direction.DOWN : Direction.RIGHT);
        root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
        root.setProperty(LayeredOptions.MERGE_EDGES, true);

        root.setProperty(LayeredOptions.PADDING, new ElkPadding(24));
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 14.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 14.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, downwards ? 28.0 : 56.0);
        return root;
    }

    /** Boxes are wide and flat, so a broad graph reads better from left to right. */
    private static long widestLayer(Set<String> ids, List<Link> links) {
        Map<String, Integer> depths = new HashMap<>();
        for (String id : ids) {
            depths.put(
                    id,
                    links.stream()
                            .filter(link -> link.child().equals(id))
                            .mapToInt(link -> depths.getOrDefault(link.parent(), 0) + 1)
                            .max()
                            .orElse(0));
        }
        return depths.values().stream().collect(groupingBy(depth -> depth, counting())).values().stream()
                .max(Long::compare)
                .orElse(0L);
    }

    /** Chinese letters are twice as wide as Latin ones. */
    private static int width(String label) {
        return PIXELS_AROUND_LABEL
                + PIXELS_A_LETTER
                        * label.codePoints()
                                .map(letter -> Character.isIdeographic(letter) ? 2 : 1)
                                .sum();
    }

    private static Drawing.Box box(String id, String name, ElkNode node) {
        return new Drawing.Box(id, Drawing.label(name), (int) node.getX(), (int) node.getY(), (int) node.getWidth());
    }

    /** Passes through ELK's points, running along the graph's direction at each. */
    private static String curve(ElkEdge edge, boolean downwards) {
        List<KVector> points =
                List.copyOf(ElkUtil.createVectorChain(edge.getSections().get(0)));
        StringBuilder path = new StringBuilder("M" + pixel(points.get(0).x, points.get(0).y));
        for (int i = 1; i < points.size(); i++) {
            KVector from = points.get(i - 1);
            KVector to = points.get(i);
            KVector middle = from.clone().add(to).scale(0.5);
            String controls = downwards
                    ? pixel(from.x, middle.y) + " " + pixel(to.x, middle.y)
                    : pixel(middle.x, from.y) + " " + pixel(middle.x, to.y);
            path.append('C').append(controls).append(' ').append(pixel(to.x, to.y));
        }
        return path.toString();
    }

    private static String pixel(double x, double y) {
        return Math.round(x) + "," + Math.round(y);
    }
}
