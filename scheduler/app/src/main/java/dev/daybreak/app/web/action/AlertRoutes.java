package dev.daybreak.app.web.action;

import dev.daybreak.app.json.AlertsJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.alert.outbox.Acknowledger;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;

/** Acknowledges an alert, for good or as a snooze. */
public record AlertRoutes(Backend backend, Pages pages) {
    private static final String PATH = "/alerts/{id}/ack";

    /** @param back where the person came from */
    public record Question(StoredAlert alert, String back) {}

    void addTo(RoutesConfig routes) {
        routes.get(PATH, ctx -> {
            pages.requireOperator(ctx);
            long id = id(ctx);
            StoredAlert alert = backend.alerts().find(id).orElseThrow(() -> unknown(id));
            pages.render(ctx, "action/acknowledge", new Question(alert, back(ctx)));
        });
        routes.post(PATH, ctx -> {
            acknowledge(ctx, Parameters.of(ctx).only("for", "by", "reason", "next"));
            ctx.redirect(back(ctx), HttpStatus.SEE_OTHER);
        });
        routes.post("/api/v1" + PATH, ctx -> {
            StoredAlert taken = acknowledge(ctx, Parameters.of(ctx).only("for", "by", "reason"));
            JsonReply.send(ctx, AlertsJson.entry(taken));
        });
    }

    private StoredAlert acknowledge(Context ctx, Parameters given) {
        long id = id(ctx);
        return new Acknowledger(backend.state(), backend.clock())
                .acknowledge(id, Actors.of(ctx, given), given.duration("for"))
                .orElseThrow(() -> unknown(id));
    }

    private static String back(Context ctx) {
        return Parameters.of(ctx).ownPath("next").orElse("/alerts");
    }

    private static long id(Context ctx) {
        return Parameters.id("id", ctx.pathParam("id"));
    }

    private static NotFoundResponse unknown(long id) {
        return new NotFoundResponse("there is no alert " + id);
    }
}
