package dev.daybreak.app.web.table.catalogue;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.sql.format.EnumNames;
import dev.daybreak.sql.table.Column;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** {@code /api/v1/tables}, which searches, and {@code /api/v1/tables/{table}}, which gives the columns. */
public record CatalogueApi(LiveCatalogue catalogue) {

    /** @param name the one to write in a query, which for a dated table is that of its latest date */
    private record TableJson(String name, String inScripts, String kind, boolean published, String comment) {
        static TableJson of(CatalogueEntry table) {
            return new TableJson(
                    table.latestName().toString(),
                    table.name().toString(),
                    EnumNames.lower(table.kind()),
                    table.isPublished(),
                    table.comment());
        }
    }

    private record ColumnJson(String name, String type, String comment, boolean partition) {}

    private record FoundJson(@JsonUnwrapped TableJson table, List<ColumnJson> matchingColumns) {}

    private record DescribedJson(@JsonUnwrapped TableJson table, List<ColumnJson> columns) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/api/v1/tables", this::search);
        routes.get("/api/v1/tables/{table}", this::describe);
    }

    private void search(Context ctx) {
        SearchWords words =
                SearchWords.of(Parameters.of(ctx).only("q").text("q").orElse(""));
        List<FoundJson> found = catalogue.now().search(words).stream()
                .map(match -> new FoundJson(TableJson.of(match.table()), columns(match.table(), match.columns())))
                .toList();
        JsonReply.send(ctx, Map.of("tables", found));
    }

    private void describe(Context ctx) {
        Parameters.of(ctx).only();
        CatalogueEntry table = catalogue.now().named(ctx.pathParam("table"));
        JsonReply.send(ctx, new DescribedJson(TableJson.of(table), columns(table, table.columns())));
    }

    private static List<ColumnJson> columns(CatalogueEntry table, List<Column> columns) {
        return columns.stream()
                .map(column -> new ColumnJson(
                        column.name(),
                        column.type().toString(),
                        column.comment(),
                        table.partitionKeys().contains(column)))
                .toList();
    }
}
