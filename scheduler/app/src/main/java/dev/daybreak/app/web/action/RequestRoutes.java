package dev.daybreak.app.web.action;

import dev.daybreak.app.plan.PlanOutline;
import dev.daybreak.app.web.api.PlanJson;
import dev.daybreak.app.web.api.RequestJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.problem.DaybreakException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reruns and backfills. The page shows the plan, and its button starts exactly that. */
public record RequestRoutes(Backend backend, Pages pages) {
    private static final String RERUN = "/tasks/{task}/{bizdate}/rerun";

    /**
     * @param rerun the task and day, or empty for a backfill
     * @param times the choice among the day's instances, if the task has several
     * @param given what the form holds
     * @param refusal why there is no plan; empty before the form is filled in
     */
    public record View(
            Optional<InstanceKey> rerun,
            Optional<DayTimes> times,
            Parameters given,
            Optional<Planned> planned,
            String refusal,
            List<Remedy> remedies) {}

    public record Planned(Request request, PlanOutline outline) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/backfills/new", ctx -> form(ctx, Optional.empty(), this::backfill));
        routes.get(RERUN, ctx -> {
            var lookup = new Lookup(backend, ctx);
            form(ctx, Optional.of(InstanceKey.daily(lookup.task().name(), lookup.bizdate())), this::rerun);
        });
        routes.post(
                "/backfills/new", ctx -> ctx.redirect(Links.request(start(ctx, backfill(ctx))), HttpStatus.SEE_OTHER));
        routes.post(RERUN, ctx -> {
            Request request = rerun(ctx);
            start(ctx, request);
            String day = Links.day(request.tasks().get(0), request.from());
            ctx.redirect(Links.with(day, "at", request.at().map(String::valueOf).orElse("")), HttpStatus.SEE_OTHER);
        });
        routes.post("/api/v1/backfills", ctx -> answer(ctx, backfill(ctx)));
        routes.post("/api/v1" + RERUN, ctx -> answer(ctx, rerun(ctx)));
    }

    private void form(Context ctx, Optional<InstanceKey> rerun, Function<Context, Request> read) {
        pages.requireOperator(ctx);
        Parameters given = Parameters.of(ctx);
        Optional<Planned> planned = Optional.empty();
        String refusal = "";
        List<Remedy> remedies = List.of();
        if (rerun.isPresent()
                || given.text("days").isPresent()
                || (given.text("from").isPresent() && given.text("to").isPresent())) {
            try {
                Request request = read.apply(ctx);
                planned = Optional.of(new Planned(request, outline(request)));
            } catch (BadRequestResponse e) {
                refusal = String.valueOf(e.getMessage());
            } catch (DaybreakException e) {
                refusal = e.problem().message();
                remedies = Refusal.remediesBehind(e);
            }
        }
        ctx.status(refusal.isEmpty() ? HttpStatus.OK : HttpStatus.BAD_REQUEST);
        Optional<DayTimes> times =
                rerun.flatMap(day -> DayTimes.of(backend, backend.project().task(day.task()), day.bizdate(), given));
        pages.render(ctx, "action/request", new View(rerun, times, given, planned, refusal, remedies));
    }

    private void answer(Context ctx, Request request) {
        if (Parameters.of(ctx).flag("dry_run")) {
            JsonReply.send(ctx, PlanJson.of(outline(request)));
        } else {
            accept(backend, ctx, start(ctx, request));
        }
    }

    /** The API's answer once a request has started. */
    static void accept(Backend backend, Context ctx, long id) {
        ctx.status(HttpStatus.ACCEPTED).header(Header.LOCATION, "/api/v1" + Links.request(id));
        JsonReply.send(ctx, RequestJson.of(backend.requests().find(id).orElseThrow()));
    }

    private long start(Context ctx, Request request) {
        return backend.scheduler().submitUnattended(request, Actors.of(ctx, Parameters.of(ctx)));
    }

    private PlanOutline outline(Request request) {
        return PlanOutline.of(backend.project(), request, backend.scheduler().preview(request));
    }

    private Request backfill(Context ctx) {
        return new RequestForm(backend.project(), Parameters.of(ctx)).backfill(backend.today());
    }

    private Request rerun(Context ctx) {
        var lookup = new Lookup(backend, ctx);
        return new RequestForm(backend.project(), Parameters.of(ctx)).rerun(lookup.task(), lookup.bizdate());
    }
}
