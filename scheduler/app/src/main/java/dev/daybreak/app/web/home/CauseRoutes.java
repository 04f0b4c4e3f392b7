package dev.daybreak.app.web.home;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.project.Project;
import dev.daybreak.scheduler.overview.Trouble;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the home page has no room for: all causes, and all members of one. */
public record CauseRoutes(Backend backend, Pages pages) {
    private static final int ROWS = 50;

    /** @param row empty once no instance has the cause any more */
    public record Members(Optional<CauseRow> row, Paging<Trouble> members) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/causes", ctx -> {
            Parameters given = Parameters.of(ctx);
            pages.render(ctx, "home/causes", Paging.of(rows(given), ROWS, given));
        });
        routes.get("/causes/{id}", this::members);
        routes.get(
                "/api/v1/causes",
                ctx -> JsonReply.send(
                        ctx,
                        Map.of(
                                "causes",
                                rows(Parameters.of(ctx).only("date")).stream()
                                        .map(CauseJson::of)
                                        .toList())));
    }

    private void members(Context ctx) {
        Parameters given = Parameters.of(ctx);
        Optional<CauseRow> row = rows(given).stream()
                .filter(candidate -> candidate.cause().answersTo(ctx.pathParam("id")))
                .findFirst();
        List<Trouble> members = row.map(found -> found.cause().members()).orElse(List.of());
        pages.render(ctx, "home/members", new Members(row, Paging.of(members, ROWS, given)));
    }

    private List<CauseRow> rows(Parameters given) {
        LocalDate shown = given.date("date").orElseGet(backend::today);
        Project project = backend.project();
        return backend.triage().causes(shown).stream()
                .map(cause -> new CauseRow(cause, project, shown))
                .toList();
    }
}
