package dev.daybreak.app.web.table.column;

import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.engine.workspace.StoredSchemas;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.Project;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.sql.declare.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the graph of all columns, which takes seconds to build for a large project. As for the command, it follows from
 * the scripts alone unless they read tables that the project does not declare.
 */
final class ColumnGraphs {

    /** @param shapes those that the graph depends on besides the project */
    private record Built(Project project, Optional<List<Shape>> shapes, ColumnGraph graph) {}

    private final Warehouse warehouse;
    private @Nullable Built built;

    ColumnGraphs(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    synchronized ColumnGraph of(Catalogue catalogue) {
        if (built == null
                || !built.project().equals(catalogue.project())
                || !built.shapes()
                        .map(shapes -> shapes.equals(undeclared(catalogue)))
                        .orElse(true)) {
            built = build(catalogue);
        }
        return built.graph();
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
                    Optional.of(undeclared(catalogue)),
                    new ColumnGraph(loaded, loaded.tablesOver(stored.stored()), Map.of()));
        }
    }

    /** By the scripts' names, so that another date of a dated table is no change. */
    private static List<Shape> undeclared(Catalogue catalogue) {
        return catalogue.entries().stream()
                .filter(table -> !catalogue.isAsDeclared(table))
                .map(table -> table.shape().named(table.name()))
                .toList();
    }
}
