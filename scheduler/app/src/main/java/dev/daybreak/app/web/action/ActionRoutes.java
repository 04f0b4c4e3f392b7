package dev.daybreak.app.web.action;

import dev.daybreak.app.json.InstanceJson;
import dev.daybreak.app.web.api.RequestJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.request.RequestView;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Approve, mark success, kill, pause, resume and cancel. */
public record ActionRoutes(Backend backend, Pages pages) {
    private static final int MOST_NAMED = 8;

    public void addTo(RoutesConfig routes) {
        for (InstanceAction action : InstanceAction.values()) {
            String path = "/tasks/{task}/{bizdate}/" + action.command();
            routes.get(path, ctx -> ask(ctx, () -> confirmation(action, new Lookup(backend, ctx).instance())));
            routes.post(path, ctx -> ctx.redirect(Links.exactly(perform(action, ctx)), HttpStatus.SEE_OTHER));
            routes.post("/api/v1" + path, ctx -> {
                List<InstanceView> changed = backend.instances().findAll(List.of(perform(action, ctx)));
                JsonReply.sendDocument(ctx, InstanceJson.document(changed, backend.zone()));
            });
        }
        addPausing(
                routes,
                "Pause",
                true,
                "The schedule starts no more of its instances, and what needs them waits. One that is running goes on.");
        addPausing(
                routes,
                "Resume",
                false,
                "The schedule starts its instances again, and treats those it has missed as catch_up says.");
        addCancelling(routes);
        new AlertRoutes(backend, pages).addTo(routes);
        new MarkingRoutes(backend, pages).addTo(routes);
    }

    private Confirmation confirmation(InstanceAction action, InstanceView instance) {
        List<InstanceKey> heldUp = backend.instances().heldUpBy(instance.key());
        String waiting = heldUp.isEmpty()
                ? ""
                : " Waiting for it: "
                        + Wording.list(
                                heldUp.stream()
                                        .map(InstanceKey::task)
                                        .distinct()
                                        .toList(),
                                MOST_NAMED) + ".";
        return new Confirmation(
                action.label(),
                instance.key().toString(),
                action.consequence() + waiting,
                instance.reason().lines().toList(),
                action == InstanceAction.KILL,
                Links.exactly(instance.key()),
                OptionalInt.of(instance.attempts()));
    }

    private InstanceKey perform(InstanceAction action, Context ctx) {
        Parameters given = Parameters.of(ctx).only("at", "attempts", "by", "reason");
        InstanceView instance = new Lookup(backend, ctx).instance();
        // Or a form left open would approve data that its reader has never seen.
        if (given.text("attempts")
                .filter(seen -> !seen.equals(String.valueOf(instance.attempts())))
                .isPresent()) {
            throw new RefusedException(instance.key() + " has run again since you looked at it; look once more");
        }
        action.perform(backend.scheduler(), instance.key(), Actors.of(ctx, given));
        return instance.key();
    }

    private void addPausing(RoutesConfig routes, String verb, boolean pause, String consequence) {
        String path = "/tasks/{task}/" + verb.toLowerCase(Locale.ROOT);
        routes.get(
                path,
                ctx -> ask(ctx, () -> {
                    String task = new Lookup(backend, ctx).task().name();
                    return new Confirmation(
                            verb, task, consequence, List.of(), false, Links.task(task), OptionalInt.empty());
                }));
        routes.post(path, ctx -> ctx.redirect(Links.task(setPaused(ctx, pause)), HttpStatus.SEE_OTHER));
        routes.post(
                "/api/v1" + path, ctx -> JsonReply.send(ctx, Map.of("task", setPaused(ctx, pause), "paused", pause)));
    }

    private String setPaused(Context ctx, boolean pause) {
        String task = new Lookup(backend, ctx).task().name();
        Actor actor = Actors.of(ctx, Parameters.of(ctx).only("by", "reason"));
        if (pause) {
            backend.scheduler().operations().pause(task, actor);
        } else {
            backend.scheduler().operations().resume(task, actor);
        }
        return task;
    }

    private void addCancelling(RoutesConfig routes) {
        String path = "/backfills/{id}/cancel";
        routes.get(
                path,
                ctx -> ask(ctx, () -> {
                    RequestView request = new Lookup(backend, ctx).request();
                    return new Confirmation(
                            "Stop",
                            request.name(),
                            "What is running stops and publishes nothing. What has not started returns to what it was, and what has finished stays. Resume finishes it later.",
                            List.of(ShellWords.daybreak(request.request().arguments())),
                            true,
                            Links.request(request.id()),
                            OptionalInt.empty());
                }));
        routes.post(path, ctx -> {
            cancel(ctx);
            ctx.redirect(Links.request(new Lookup(backend, ctx).request().id()), HttpStatus.SEE_OTHER);
        });
        routes.post("/api/v1" + path, ctx -> {
            cancel(ctx);
            JsonReply.send(ctx, RequestJson.of(new Lookup(backend, ctx).request()));
        });
    }

    private void cancel(Context ctx) {
        Actor actor = Actors.of(ctx, Parameters.of(ctx).only("by", "reason"));
        backend.scheduler()
                .operations()
                .cancel(new Lookup(backend, ctx).request().id(), actor);
    }

    private void ask(Context ctx, Supplier<Confirmation> question) {
        pages.requireOperator(ctx);
        pages.render(ctx, "action/confirm", question.get());
    }
}
