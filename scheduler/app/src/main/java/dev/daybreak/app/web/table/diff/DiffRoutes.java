package dev.daybreak.app.web.table.diff;

import com.google.common.collect.Lists;
import dev.daybreak.app.cli.change.DiffJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.app.web.query.Recipient;
import dev.daybreak.app.web.table.catalogue.LiveCatalogue;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.operation.TableComparer.Result;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.reader.ReaderQueries;
import dev.daybreak.scheduler.reader.Unanswered;
import dev.daybreak.sql.problem.DaybreakException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * {@code /tables/{table}/diff}, which lists a table's versions and compares one with the present, and the same for
 * programs. A comparison takes its turn among readers' queries, and holds none of the web server's threads.
 */
public record DiffRoutes(Backend backend, Pages pages, LiveCatalogue catalogue, ReaderQueries queries) {
    private static final int SAMPLES_SHOWN = 10;
    private static final int COMMITS_A_PAGE = 25;

    /** @param problem why there is no result, although a version was asked for */
    public record View(
            Versions versions,
            Paging<LogEntry> commits,
            Optional<DiffRequest> request,
            Optional<Result> result,
            Optional<String> problem) {}

    private record HeldJson(String table, String task, String bizdate, String at) {}

    private record ReplacedJson(
            long commit, Instant committedAt, String author, Optional<String> bizdate, String summary) {}

    private record VersionsJson(List<HeldJson> held, List<ReplacedJson> replaced) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/tables/{table}/diff", this::page);
        routes.get("/api/v1/tables/{table}/diff", this::diff);
        routes.get("/api/v1/tables/{table}/versions", this::list);
    }

    /** Whatever keeps the comparison from being made, the page still lists the versions to choose from. */
    private void page(Context ctx) {
        Parameters given = Parameters.of(ctx);
        Versions versions = versions(ctx);
        Paging<LogEntry> commits = Paging.of(versions.replaced(), COMMITS_A_PAGE, given);
        BiConsumer<Optional<DiffRequest>, HttpResponseException> refuse = (request, why) -> pages.render(
                ctx.status(why.getStatus()),
                "table/diff",
                new View(versions, commits, request, Optional.empty(), Optional.ofNullable(why.getMessage())));
        Optional<DiffRequest> request;
        try {
            request = DiffRequest.of(given, versions, SAMPLES_SHOWN);
        } catch (HttpResponseException why) {
            refuse.accept(Optional.empty(), why);
            return;
        }
        Consumer<Optional<Result>> show = result ->
                pages.render(ctx, "table/diff", new View(versions, commits, request, result, Optional.empty()));
        request.ifPresentOrElse(
                asked -> compare(
                        ctx, asked, result -> show.accept(Optional.of(result)), why -> refuse.accept(request, why)),
                () -> show.accept(Optional.empty()));
    }

    private void diff(Context ctx) {
        Versions versions = versions(ctx);
        DiffRequest request = DiffRequest.of(Parameters.of(ctx), versions, DiffOptions.SAMPLES)
                .orElseThrow(() -> versions.isEmpty()
                        ? new NotFoundResponse(versions.table() + " has no other version")
                        : new BadRequestResponse("give held=true or before=COMMIT"));
        compare(ctx, request, result -> JsonReply.send(ctx, DiffJson.of(request.table(), result)), why -> {
            throw why;
        });
    }

    private void list(Context ctx) {
        Parameters.of(ctx).only();
        Versions versions = versions(ctx);
        JsonReply.send(
                ctx,
                new VersionsJson(
                        Lists.transform(
                                versions.held(),
                                held -> new HeldJson(
                                        held.table().toString(),
                                        held.holder().task(),
                                        Bizdates.format(held.holder().bizdate()),
                                        held.holder().slot().toString())),
                        Lists.transform(
                                versions.replaced(),
                                commit -> new ReplacedJson(
                                        commit.commit(),
                                        commit.committedAt(),
                                        commit.author(),
                                        commit.bizdate().map(Bizdates::format),
                                        commit.summary()))));
    }

    private void compare(
            Context ctx, DiffRequest request, Consumer<Result> answer, Consumer<HttpResponseException> refuse) {
        StateQueries state = StateQueries.of(backend.state(), backend.clock());
        ctx.future(() -> queries.compare(request.comparison(state), Recipient.leaving(ctx), answer)
                .exceptionally(failure -> {
                    refuse.accept(refusal(
                            failure instanceof CompletionException && failure.getCause() != null
                                    ? failure.getCause()
                                    : failure));
                    return null;
                }));
    }

    /** A fault of the server is thrown on, to be answered as for any other route. */
    private static HttpResponseException refusal(Throwable failure) {
        if (failure instanceof DaybreakException wrong) {
            return new BadRequestResponse(wrong.problem().message());
        }
        if (failure instanceof Unanswered) {
            return new HttpResponseException(
                    HttpStatus.TOO_MANY_REQUESTS.getCode(), String.valueOf(failure.getMessage()));
        }
        throw new CompletionException(failure);
    }

    private Versions versions(Context ctx) {
        return Versions.of(backend, catalogue.now(), ctx.pathParam("table"));
    }
}
