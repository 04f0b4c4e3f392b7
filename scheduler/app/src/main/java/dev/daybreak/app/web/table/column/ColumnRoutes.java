package dev.daybreak.app.web.table.column;

import com.google.common.collect.Lists;
import dev.daybreak.app.cli.change.LineageJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.table.catalogue.Catalogue;
import dev.daybreak.app.web.table.catalogue.CatalogueEntry;
import dev.daybreak.app.web.table.catalogue.LiveCatalogue;
import dev.daybreak.project.columns.ColumnGraph;
import dev.daybreak.project.columns.ColumnLineage;
import dev.daybreak.project.columns.ColumnLineage.Reached;
import dev.daybreak.scheduler.quality.RecordedCheck;
import dev.daybreak.scheduler.quality.RecordedShape;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code /tables/{table}/columns/{column}}, with a column's lineage and drift, and the lineage for programs. */
public final class ColumnRoutes {
    private static final int RUNS_CHARTED = 56;

    /**
     * @param writers those whose runs are watched for drift; the charts are of {@code writer}'s
     * @param lineage both values and filters, for the lists
     * @param valuesOnly whether the graph leaves out what only filters
     */
    public record View(
            Catalogue catalogue,
            CatalogueEntry table,
            Column column,
            NearLineage lineage,
            LineageChart chart,
            boolean valuesOnly,
            List<String> writers,
            String writer,
            DriftCharts drift) {

        /** Empty for what is no table, such as an export or a check. */
        public Optional<String> link(List<TableColumn> columns) {
            TableColumn first = columns.get(0);
            return catalogue
                    .find(first.table())
                    .map(found ->
                            columns.size() == 1 && found.column(first.column()).isPresent()
                                    ? Links.column(first.table(), first.column())
                                    : Links.table(first.table()));
        }
    }

    private final Backend backend;
    private final Pages pages;
    private final LiveCatalogue catalogue;
    private final ColumnGraphs graphs;

    public ColumnRoutes(Backend backend, Pages pages, LiveCatalogue catalogue) {
        this.backend = backend;
        this.pages = pages;
        this.catalogue = catalogue;
        this.graphs = new ColumnGraphs(backend.warehouse());
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/tables/{table}/columns/{column}", this::page);
        routes.get("/api/v1/tables/{table}/lineage", this::lineage);
    }

    private void page(Context ctx) {
        Catalogue tables = catalogue.now();
        CatalogueEntry table = tables.named(ctx.pathParam("table"));
        Column column = column(table, ctx.pathParam("column"));
        Parameters given = Parameters.of(ctx);
        ctx.future(() -> graphs.of(tables)
                .thenAccept(graph -> pages.render(ctx, "table/column", view(tables, table, column, graph, given))));
    }

    private View view(Catalogue tables, CatalogueEntry table, Column column, ColumnGraph graph, Parameters given) {
        var centre = new TableColumn(table.name(), column.name());
        NearLineage everything = NearLineage.of(graph, centre, any -> true);
        NearLineage values = NearLineage.of(graph, centre, Reached::carriesValue);
        // Filters crowd a graph, so they are drawn only on request, or where no value passes.
        boolean valuesOnly = !given.flag("filters") && values.size() > 0;
        List<String> writers =
                backend.checks().withShapes(tables.project().graph().writers(table.name()), table.name());
        String writer =
                given.text("task").or(() -> writers.stream().findFirst()).orElse("");
        return new View(
                tables,
                table,
                column,
                everything,
                new LineageChart(graph, centre, valuesOnly ? values : everything),
                valuesOnly,
                writers,
                writer,
                drift(tables, table, column, writer));
    }

    private DriftCharts drift(Catalogue tables, CatalogueEntry table, Column column, String writer) {
        List<RecordedShape> shapes = backend.checks().latestShapes(writer, table.name(), RUNS_CHARTED);
        if (shapes.isEmpty()) {
            return new DriftCharts(List.of());
        }
        List<RecordedCheck> checks =
                backend
                        .checks()
                        .brokenFor(writer, column.name(), shapes.get(0).key().bizdate())
                        .stream()
                        .filter(check ->
                                tables.asWritten(check.result().table()).equals(table.name()))
                        .toList();
        return DriftCharts.of(column.name(), shapes, checks);
    }

    private void lineage(Context ctx) {
        Optional<String> asked = Parameters.of(ctx).only("column").text("column");
        Catalogue tables = catalogue.now();
        CatalogueEntry table = tables.named(ctx.pathParam("table"));
        Optional<String> column = asked.map(name -> table.columns().isEmpty()
                ? name.toLowerCase(Locale.ROOT)
                : column(table, name).name());
        ctx.future(() -> graphs.inTurn(tables, graph -> ColumnLineage.of(graph, table.name(), column))
                .thenAccept(found -> JsonReply.send(ctx, LineageJson.of(found))));
    }

    private static Column column(CatalogueEntry table, String name) {
        return table.column(name)
                .orElseThrow(() -> new NotFoundResponse("no column " + name + " in " + table.name()
                        + Suggestions.didYouMean(name, Lists.transform(table.columns(), Column::name))));
    }
}
