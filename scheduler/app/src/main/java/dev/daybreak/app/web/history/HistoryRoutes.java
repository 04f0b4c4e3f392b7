package dev.daybreak.app.web.history;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.scheduler.alert.StoredAlert;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Optional;

/** {@code /backfills} with a page for each, {@code /alerts} and {@code /audit}. */
public record HistoryRoutes(Backend backend, Pages pages) {
    private static final int REQUESTS_SHOWN = 50;
    private static final int ALERTS_A_PAGE = 30;
    private static final int AUDIT_ENTRIES_SHOWN = 200;

    /** @param older the id below which the next page starts */
    public record Alerts(List<AlertRow> rows, boolean undeliveredOnly, boolean newest, Optional<Long> older) {}

    public void addTo(RoutesConfig routes) {
        routes.get(
                "/backfills",
                ctx -> pages.render(
                        ctx,
                        "history/backfills",
                        backend.requests().recent(REQUESTS_SHOWN).stream()
                                .map(RequestRow::new)
                                .toList()));
        routes.get("/backfills/{id}", ctx -> pages.render(ctx, "history/request", RequestPage.of(backend, ctx)));
        routes.get("/alerts", ctx -> pages.render(ctx, "history/alerts", alerts(Parameters.of(ctx))));
        routes.get(
                "/audit",
                ctx -> pages.render(ctx, "history/audit", backend.audit().recent(AUDIT_ENTRIES_SHOWN)));
    }

    private Alerts alerts(Parameters given) {
        Optional<Long> before = given.id("before");
        boolean undeliveredOnly = given.flag("undelivered");
        List<StoredAlert> found = backend.alerts(undeliveredOnly, before, ALERTS_A_PAGE + 1);
        return new Alerts(
                AlertRow.allOf(
                        backend.alerts(), found.stream().limit(ALERTS_A_PAGE).toList()),
                undeliveredOnly,
                before.isEmpty(),
                found.size() > ALERTS_A_PAGE
                        ? Optional.of(found.get(ALERTS_A_PAGE - 1).id())
                        : Optional.empty());
    }
}
