package dev.daybreak.project.graph;

import dev.daybreak.project.config.Located;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.graph.DirectedMultigraph;

/** Finds the groups of tasks that wait for each other, and reports each group by showing its shortest loop. */
public final class Cycles {

    /** Tasks that all need each other, and the error that shows one loop among them. */
    public record Knot(Set<String> tasks, Problem problem) {}

    private Cycles() {}

    public static List<Knot> in(TaskGraph tasks, Function<String, Task> byName) {
        if (tasks.isAcyclic()) {
            return List.of();
        }
        Graph<String, Edge> graph = new DirectedMultigraph<>(Edge.class);
        tasks.order().forEach(graph::addVertex);
        tasks.edges().forEach(edge -> graph.addEdge(edge.child(), edge.parent(), edge));
        return new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets().stream()
                        .filter(knot -> knot.size() > 1)
                        .map(knot -> new Knot(knot, describe(shortestLoop(new AsSubgraph<>(graph, knot)), byName)))
                        .toList();
    }

    private static List<Edge> shortestLoop(Graph<String, Edge> knot) {
        String first = Collections.min(knot.vertexSet());
        var paths = new BFSShortestPath<>(knot).getPaths(first);
        GraphPath<String, Edge> path = Graphs.predecessorListOf(knot, first).stream()
                .map(paths::getPath)
                .min(Comparator.comparingInt(GraphPath::getLength))
                .orElseThrow();
        List<Edge> loop = new ArrayList<>(path.getEdgeList());
        loop.add(knot.getEdge(path.getEndVertex(), first));
        return loop;
    }

    /** Only tables make cycles: the graph leaves out any other edge that would. */
    private static Problem describe(List<Edge> loop, Function<String, Task> byName) {
        Function<Edge, Located> use =
                edge -> byName.apply(edge.child()).tables().mention(edge.table().orElseThrow());
        String path = loop.stream().map(Edge::child).collect(Collectors.joining(" -> ")) + " -> "
                + loop.get(0).child();
        String reasons = loop.stream()
                .map(edge -> "%s needs %s from %s (%s:%d)"
                        .formatted(
                                edge.child(),
                                edge.subject(),
                                edge.parent(),
                                use.apply(edge).path(),
                                use.apply(edge).position().line()))
                .collect(Collectors.joining(", "));
        return use.apply(loop.get(0))
                .error(
                        ErrorCode.CYCLE,
                        "tasks wait for each other, " + path + ": " + reasons
                                + "; where a task reads an earlier day's data, add --@exclude_input");
    }
}
