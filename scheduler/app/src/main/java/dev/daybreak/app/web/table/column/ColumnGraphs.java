package dev.daybreak.app.web.table.column;

import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.sql.declare.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Caches the lineage graph of all columns, which takes seconds to build for a large project. The graph is built again
 * when the project changes. If the scripts read tables that the project does not declare, the graph depends on those
 * tables' stored columns, and is also built again when they change.
 */
final class ColumnGraphs {

    /** @param shapes those that the graph depends on besides the project */
    private record Built(Project project, Optional<List<Shape>> shapes, ColumnGraph graph) {}

    private final Warehouse warehouse;
    /** One thread, which ends when it is idle. Those who wait for it hold none of the web server's. */
    private final Executor slowWork =
            new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named("lineage"));

    private volatile @Nullable Built built;

    ColumnGraphs(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Returns the graph. The future is already complete unless the graph has to be built. */
    CompletableFuture<ColumnGraph> of(Catalogue catalogue) {
        return kept(catalogue)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> inTurn(catalogue, graph -> graph));
    }

    /** For work that may walk the whole graph. */
    <T> CompletableFuture<T> inTurn(Catalogue catalogue, Function<ColumnGraph, T> work) {
        return CompletableFuture.supplyAsync(
                () -> work.apply(kept(catalogue).orElseGet(() -> keep(build(catalogue)))), slowWork);
    }

    private Optional<ColumnGraph> kept(Catalogue catalogue) {
        return Optional.ofNullable(built)
                .filter(last -> last.project().equals(catalogue.project()))
                .filter(last -> last.shapes().stream().allMatch(shapes -> shapes.equals(catalogue.undeclared())))
                .map(Built::graph);
    }

    private ColumnGraph keep(Built fresh) {
        built = fresh;
        return fresh.graph();
    }

    private Built build(Catalogue catalogue) {
        Project project = catalogue.project();
        LoadResult loaded = LoadResult.of(project, Map.of());
        var declared = new ColumnGraph(loaded, project.knownTables(), Map.of());
        if (declared.isComplete()) {
            return new Built(project, Optional.empty(), declared);
        }
        try (var stored = new StoredSchemas(warehouse)) {
            return new Built(
                    project,
                    Optional.of(catalogue.undeclared()),
                    new ColumnGraph(loaded, loaded.tablesOver(stored.stored()), Map.of()));
        }
    }
}
