package dev.daybreak.app.web.editor;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.LocalDate;

/** The query page. Opening it runs nothing, so nobody can be made to run a query by a link. */
public record EditorRoutes(Backend backend, Pages pages) {
    public record View(String sql, LocalDate bizdate, LocalDate today, String vocabulary) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/query", this::show);
        routes.get("/query/libraries.js", Libraries.SCRIPT::send);
        routes.get("/query/libraries.css", Libraries.STYLE::send);
    }

    private void show(Context ctx) {
        Parameters given = Parameters.of(ctx);
        LocalDate today = backend.today();
        LocalDate bizdate = given.date("bizdate").orElse(today);
        pages.render(ctx, "editor/query", new View(given.asTyped("sql"), bizdate, today, Vocabulary.json()));
    }
}
