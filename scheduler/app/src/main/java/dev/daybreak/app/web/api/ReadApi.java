package dev.daybreak.app.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.daybreak.app.json.AlertsJson;
import dev.daybreak.app.json.CheckJson;
import dev.daybreak.app.json.GraphJson;
import dev.daybreak.app.json.InstanceJson;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.request.RequestView;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The GET routes. They give the documents that the commands print with {@code --format json}. */
public record ReadApi(Backend backend) {
    private static final int DEFAULT_DAYS = 30;
    private static final int MOST_INSTANCES = 100_000;
    private static final int DEFAULT_LIMIT = 50;
    private static final int GREATEST_LIMIT = 1_000;

    private record Scope(List<String> tasks, LocalDate from, LocalDate to) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/api/v1/instances", this::instances);
        routes.get("/api/v1/checks", this::checks);
        routes.get("/api/v1/tasks/{task}/{bizdate}/attempts", this::attempts);
        routes.get("/api/v1/baselines", this::baselines);
        routes.get("/api/v1/alerts", this::alerts);
        routes.get("/api/v1/audit", this::audit);
        routes.get("/api/v1/backfills", this::backfills);
        routes.get("/api/v1/backfills/{id}", ctx -> {
            RequestView request = new Lookup(backend, ctx).request();
            JsonReply.send(
                    ctx, RequestJson.Detailed.of(request, backend.coverage().byDate(request)));
        });
        routes.get("/api/v1/openapi.json", ReadApi::describe);
        routes.get(
                "/api/v1/graph",
                ctx -> JsonReply.send(
                        ctx, GraphJson.of(backend.project(), backend.scheduler().projectErrors())));
    }

    /** One document, kept in two files. */
    private static void describe(Context ctx) throws IOException {
        JsonNode description = resource("openapi.json");
        description.withObject("/components").set("schemas", resource("schemas.json"));
        JsonReply.send(ctx, description);
    }

    private static JsonNode resource(String name) throws IOException {
        return new ObjectMapper().readTree(Resources.toString(Resources.getResource(ReadApi.class, name), UTF_8));
    }

    private void attempts(Context ctx) {
        Parameters.of(ctx).only("at");
        List<AttemptView> attempts =
                backend.attempts(new Lookup(backend, ctx).instance().key());
        sendList(ctx, "attempts", attempts, AttemptJson::of);
    }

    private void baselines(Context ctx) {
        LocalDate bizdate = Parameters.of(ctx).only("bizdate").date("bizdate").orElseGet(backend::today);
        sendList(ctx, "baselines", backend.baselines(bizdate), BaselineJson::of);
    }

    private void alerts(Context ctx) {
        Parameters given = Parameters.of(ctx).only("undelivered", "before", "limit");
        JsonReply.send(ctx, AlertsJson.of(backend.alerts(given.flag("undelivered"), given.id("before"), limit(given))));
    }

    private void backfills(Context ctx) {
        sendList(
                ctx,
                "backfills",
                backend.requests().recent(limit(Parameters.of(ctx).only("limit"))),
                RequestJson::of);
    }

    private void audit(Context ctx) {
        sendList(ctx, "entries", backend.audit().recent(limit(Parameters.of(ctx).only("limit"))), AuditJson::of);
    }

    private static int limit(Parameters given) {
        return given.count("limit", GREATEST_LIMIT).orElse(DEFAULT_LIMIT);
    }

    private static <T> void sendList(Context ctx, String name, List<T> items, Function<T, Record> toJson) {
        JsonReply.send(ctx, Map.of(name, items.stream().map(toJson).toList()));
    }

    private void instances(Context ctx) {
        Scope scope = scope(ctx);
        JsonReply.sendDocument(
                ctx,
                InstanceJson.document(
                        backend.instances().between(scope.tasks(), scope.from(), scope.to()), backend.zone()));
    }

    private void checks(Context ctx) {
        Scope scope = scope(ctx);
        JsonReply.sendDocument(
                ctx, CheckJson.document(backend.checks().between(scope.tasks(), scope.from(), scope.to())));
    }

    private Scope scope(Context ctx) {
        Parameters given = Parameters.of(ctx).only("from", "to", "bizdate", "task");
        Optional<LocalDate> day = given.date("bizdate");
        Optional<LocalDate> first = given.date("from").or(() -> day);
        LocalDate today = backend.today();
        LocalDate to = given.date("to")
                .or(() -> day)
                .or(() -> first.filter(today::isBefore))
                .orElse(today);
        LocalDate from = first.orElse(to.minusDays(DEFAULT_DAYS - 1));
        if (from.isAfter(to)) {
            throw new BadRequestResponse("from " + Bizdates.format(from) + " is after to " + Bizdates.format(to));
        }
        List<String> tasks = given.list("task").stream()
                .flatMap(pattern -> Lookup.found(() -> backend.project().matching(pattern)).stream())
                .map(Task::name)
                .toList();
        if (backend.overview().count(tasks, from, to) > MOST_INSTANCES) {
            throw new BadRequestResponse("that is more than " + Wording.count(MOST_INSTANCES, "instance")
                    + "; narrow it with from, to or task");
        }
        return new Scope(tasks, from, to);
    }
}
