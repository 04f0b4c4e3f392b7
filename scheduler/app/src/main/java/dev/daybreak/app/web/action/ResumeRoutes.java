package dev.daybreak.app.web.action;

import dev.daybreak.app.plan.PlanOutline;
import dev.daybreak.app.web.api.PlanJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.submission.RequestPreview;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;

/** Finishes a run or a backfill that was stopped, or that ended with failures. The page first shows what is left. */
public record ResumeRoutes(Backend backend, Pages pages) {
    private static final String PATH = "/backfills/{id}/resume";

    /** @param refusal why there is no plan */
    public record View(
            RequestView stopped, Continuation continuation, Optional<RequestRoutes.Planned> planned, String refusal) {}

    public void addTo(RoutesConfig routes) {
        routes.get(PATH, this::ask);
        routes.post(PATH, ctx -> ctx.redirect(Links.request(start(ctx)), HttpStatus.SEE_OTHER));
        routes.post("/api/v1" + PATH, ctx -> {
            if (Parameters.of(ctx).flag("dry_run")) {
                JsonReply.send(ctx, PlanJson.of(plan(ctx).outline()));
            } else {
                RequestRoutes.accept(backend, ctx, start(ctx));
            }
        });
    }

    private void ask(Context ctx) {
        pages.requireOperator(ctx);
        Optional<RequestRoutes.Planned> planned = Optional.empty();
        String refusal = "";
        try {
            planned = Optional.of(plan(ctx));
        } catch (RefusedException e) {
            refusal = String.valueOf(e.getMessage());
            ctx.status(HttpStatus.CONFLICT);
        }
        pages.render(
                ctx,
                "action/resume",
                new View(new Lookup(backend, ctx).request(), continuation(ctx), planned, refusal));
    }

    private RequestRoutes.Planned plan(Context ctx) {
        Request request = new Lookup(backend, ctx).request().request();
        RequestPreview preview = backend.scheduler().preview(continuation(ctx));
        return new RequestRoutes.Planned(request, PlanOutline.of(backend.project(), request, preview));
    }

    private long start(Context ctx) {
        return backend.scheduler().resumeUnattended(continuation(ctx), Actors.of(ctx, Parameters.of(ctx)));
    }

    private Continuation continuation(Context ctx) {
        Parameters given = Parameters.of(ctx).only("outdated", "dry_run", "by", "reason");
        return new Continuation(new Lookup(backend, ctx).request().id(), given.flag("outdated"));
    }
}
