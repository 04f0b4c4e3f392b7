package dev.daybreak.app.web.query;

import dev.daybreak.app.web.action.Actors;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.engine.RowsFormat;
import dev.daybreak.project.config.QueryLimits;
import dev.daybreak.scheduler.reader.Order;
import dev.daybreak.scheduler.reader.Question;
import dev.daybreak.scheduler.reader.ReaderQueries;
import dev.daybreak.scheduler.reader.TableContents;
import dev.daybreak.scheduler.reader.TypedQuery;
import dev.daybreak.sql.table.TableName;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Runs, checks, cancels and downloads queries, and downloads tables. A handler only starts the work and returns, so a
 * query holds none of the web server's threads.
 */
public record QueryRoutes(Backend backend, ReaderQueries queries) {
    private static final int LONGEST_SQL = 50_000;
    private static final int DEFAULT_ROWS = 1_000;

    private enum Format {
        JSON,
        CSV,
        XLSX
    }

    public void addTo(RoutesConfig routes) {
        routes.post("/api/v1/query", ctx -> query(ctx, Format.JSON));
        routes.post("/api/v1/query/check", this::check);
        routes.post(
                "/api/v1/query/{id}/cancel",
                ctx -> JsonReply.send(ctx, Map.of("cancelled", queries.cancel(ctx.pathParam("id")))));
        routes.post("/query/download", ctx -> query(ctx, Format.CSV));
        routes.get("/tables/{table}/rows.csv", this::table);
        routes.get("/api/v1/tables/{table}/rows.csv", this::table);
    }

    private void query(Context ctx, Format byDefault) {
        Parameters given = Parameters.of(ctx).only("sql", "id", "bizdate", "limit", "format", "by");
        TypedQuery query = typed(given);
        RowsFormat format = format(given.choice("format", Format.class).orElse(byDefault), given);
        Order order = order(ctx, given, query, format);
        answer(ctx, query, () -> queries.run(order, new Recipient(ctx, format, "query")));
    }

    private void check(Context ctx) {
        TypedQuery query = typed(Parameters.of(ctx).only("sql", "bizdate"));
        answer(
                ctx,
                query,
                () -> queries.check(query, Recipient.leaving(ctx))
                        .thenRun(() -> JsonReply.send(ctx, Map.of("valid", true))));
    }

    private void table(Context ctx) {
        Parameters given = Parameters.of(ctx).only("partition", "id", "by");
        var contents = new TableContents(
                TableName.of(ctx.pathParam("table")), given.exactly("partition", Parameters.LONGEST_VALUE));
        RowsFormat format = format(Format.CSV, given);
        Order order = order(ctx, given, contents, format);
        answer(ctx, contents, () -> queries.run(order, new Recipient(ctx, format, contents.text())));
    }

    private static void answer(Context ctx, Question question, Supplier<CompletableFuture<Void>> work) {
        ctx.future(() -> work.get().exceptionally(failure -> {
            Failures.report(ctx, question, failure);
            return null;
        }));
    }

    private static TypedQuery typed(Parameters given) {
        return new TypedQuery(given.exactly("sql", LONGEST_SQL), given.date("bizdate"));
    }

    private RowsFormat format(Format format, Parameters given) {
        QueryLimits limits = backend.config().limits().query();
        if (format != Format.JSON && given.text("limit").isPresent()) {
            throw new BadRequestResponse("a download has all rows; for fewer, put a LIMIT in the query");
        }
        return switch (format) {
            case JSON ->
                new JsonRows(Math.min(given.count("limit", Integer.MAX_VALUE).orElse(DEFAULT_ROWS), limits.rows()));
            case CSV -> new CsvRows(limits.downloadRows());
            case XLSX -> new ExcelRows(limits.downloadRows());
        };
    }

    private static Order order(Context ctx, Parameters given, Question question, RowsFormat format) {
        String id = given.text("id").orElseGet(() -> UUID.randomUUID().toString());
        return new Order(id, Actors.of(ctx, given).name(), ctx.ip(), question, format, format instanceof FileRows);
    }
}
