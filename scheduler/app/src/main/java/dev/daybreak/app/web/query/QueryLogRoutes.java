package dev.daybreak.app.web.query;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.audit.QueryEntry;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code /audit/queries}, as a page and in the API. */
public record QueryLogRoutes(Backend backend, Pages pages) {
    private static final int ENTRIES_A_PAGE = 50;
    private static final int GREATEST_LIMIT = 200;

    /** @param older the id below which the next page starts */
    public record View(List<QueryRow> rows, boolean newest, Optional<Long> older) {}

    record EntryJson(
            long id,
            OffsetDateTime at,
            String actor,
            String address,
            String format,
            Optional<String> bizdate,
            String sql,
            Optional<QueryEntry.Outcome> outcome,
            String detail,
            Optional<Long> rows,
            Optional<Long> millis) {

        static EntryJson of(QueryEntry entry, ZoneId zone) {
            QueryEntry.Asked asked = entry.asked();
            Optional<QueryEntry.Ending> ending = entry.ending();
            return new EntryJson(
                    entry.id(),
                    OffsetDateTime.ofInstant(entry.at(), zone),
                    asked.actor(),
                    asked.address(),
                    asked.format(),
                    asked.bizdate().map(Bizdates::format),
                    asked.sql(),
                    ending.map(QueryEntry.Ending::outcome),
                    ending.map(QueryEntry.Ending::detail).orElse(""),
                    ending.flatMap(QueryEntry.Ending::rows),
                    ending.map(end -> end.elapsed().toMillis()));
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get(
                "/audit/queries",
                ctx -> pages.render(
                        ctx, "history/queries", view(Parameters.of(ctx).id("before"))));
        routes.get("/api/v1/audit/queries", this::list);
    }

    private View view(Optional<Long> before) {
        List<QueryEntry> found = backend.queryLog().recent(before.orElse(Long.MAX_VALUE), ENTRIES_A_PAGE + 1);
        return new View(
                found.stream().limit(ENTRIES_A_PAGE).map(QueryRow::new).toList(),
                before.isEmpty(),
                found.size() > ENTRIES_A_PAGE
                        ? Optional.of(found.get(ENTRIES_A_PAGE - 1).id())
                        : Optional.empty());
    }

    private void list(Context ctx) {
        Parameters given = Parameters.of(ctx).only("before", "limit");
        List<QueryEntry> entries = backend.queryLog()
                .recent(
                        given.id("before").orElse(Long.MAX_VALUE),
                        given.count("limit", GREATEST_LIMIT).orElse(ENTRIES_A_PAGE));
        JsonReply.send(
                ctx,
                Map.of(
                        "queries",
                        entries.stream()
                                .map(entry -> EntryJson.of(entry, backend.zone()))
                                .toList()));
    }
}
