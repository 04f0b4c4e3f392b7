package dev.daybreak.app.web.graph;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.app.web.graph.Drawing.Link;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.DateChoice;
import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.graph.Edge;
import dev.daybreak.project.graph.TaskGraph;
import dev.daybreak.scheduler.overview.Tally;
import dev.daybreak.scheduler.overview.Trouble;
import io.javalin.config.RoutesConfig;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code /graph}: the whole graph if it is small, and otherwise the neighbourhood of one task. */
public final class GraphRoutes {
    private static final int MOST_DRAWN = 40;
    private static final int DRAWINGS_KEPT = 32;

    /** @param centre empty for the whole graph */
    public record View(DateChoice dates, TaskGraph graph, String centre, Drawing drawing, Map<String, Tally> tallies) {

        public Mark mark(String task) {
            return Mark.of(tallies.getOrDefault(task, Tally.EMPTY));
        }

        /** How many of a task's parents and children are not drawn. */
        public long undrawn(String task) {
            Set<String> drawn = drawing.boxes().stream().map(Drawing.Box::id).collect(toSet());
            return Sets.difference(Sets.union(graph.parents(task), graph.children(task)), drawn)
                    .size();
        }

        public boolean fitsWhole() {
            return graph.order().size() <= MOST_DRAWN;
        }
    }

    private record Subgraph(List<String> tasks, List<Link> links) {}

    private final Backend backend;
    private final Pages pages;
    /** The page asks again every few seconds, and only the states will have changed. */
    private final LoadingCache<Subgraph, Drawing> drawings = CacheBuilder.newBuilder()
            .maximumSize(DRAWINGS_KEPT)
            .build(CacheLoader.from(
                    subgraph -> Layout.of(Maps.toMap(subgraph.tasks(), task -> task), subgraph.links())));

    public GraphRoutes(Backend backend, Pages pages) {
        this.backend = backend;
        this.pages = pages;
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/graph", ctx -> pages.render(ctx, "graph/graph", view(Parameters.of(ctx))));
    }

    private View view(Parameters given) {
        Project project = backend.project();
        TaskGraph graph = project.graph();
        DateChoice dates = DateChoice.of(backend, given);
        Optional<String> centre = given.text("task")
                .map(name -> Lookup.found(() -> project.task(name)).name())
                .or(() -> graph.order().size() <= MOST_DRAWN
                        ? Optional.empty()
                        : Optional.of(mostTelling(project, dates.date())));
        Set<String> drawn = centre.map(task -> Neighbourhood.of(graph, task, MOST_DRAWN))
                .orElseGet(() -> Set.copyOf(graph.order()));
        return new View(
                dates,
                graph,
                centre.orElse(""),
                drawings.getUnchecked(subgraph(graph, drawn)),
                backend.overview().tallies(drawn, List.of(dates.date())).column(dates.date()));
    }

    /** The task whose trouble matters most that day, or else the last that a baseline promises, or else the last of all. */
    private String mostTelling(Project project, LocalDate bizdate) {
        Stream<String> troubled = backend.triage().causes(bizdate).stream()
                .flatMap(cause -> cause.members().stream())
                .map(Trouble::key)
                .filter(key -> key.bizdate().equals(bizdate))
                .map(InstanceKey::task);
        Stream<String> promised =
                project.config().baselines().stream().flatMap(baseline -> project.members(baseline).stream());
        return Stream.concat(troubled, promised)
                .filter(task -> project.find(task).isPresent())
                .findFirst()
                .orElseGet(() -> Iterables.getLast(project.graph().order()));
    }

    private static Subgraph subgraph(TaskGraph graph, Set<String> drawn) {
        Map<List<String>, List<Edge>> byPair = graph.edges().stream()
                .filter(edge -> drawn.contains(edge.parent()) && drawn.contains(edge.child()))
                .collect(groupingBy(edge -> List.of(edge.parent(), edge.child()), LinkedHashMap::new, toList()));
        List<Link> links = byPair.values().stream()
                .map(edges -> new Link(
                        edges.get(0).parent(),
                        edges.get(0).child(),
                        edges.stream().map(Edge::subject).distinct().toList(),
                        edges.stream().allMatch(Edge::annotated)))
                .toList();
        return new Subgraph(graph.order().stream().filter(drawn::contains).toList(), links);
    }
}
