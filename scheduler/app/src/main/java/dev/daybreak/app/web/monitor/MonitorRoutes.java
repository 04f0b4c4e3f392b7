package dev.daybreak.app.web.monitor;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.scheduler.node.SchedulerHealth;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** {@code /healthz} and {@code /metrics}. */
public record MonitorRoutes(Backend backend) {

    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", this::health);
        routes.head("/healthz", this::health);
        routes.get(
                "/metrics",
                ctx -> ctx.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(Metrics.scrape(backend)));
    }

    /** Needs no token, and so names nothing of the project. */
    private void health(Context ctx) {
        SchedulerHealth health = backend.scheduler().health();
        if (!health.deadLoops().isEmpty()) {
            throw new HttpResponseException(
                    HttpStatus.SERVICE_UNAVAILABLE.getCode(), "a background loop has died; the log names it");
        }
        if (!health.creating()) {
            throw new HttpResponseException(
                    HttpStatus.SERVICE_UNAVAILABLE.getCode(),
                    "instances are not being created"
                            + health.reconciledAt()
                                    .map(time -> " since " + time.truncatedTo(ChronoUnit.SECONDS))
                                    .orElse(""));
        }
        if (!health.canStartTasks()) {
            throw new HttpResponseException(
                    HttpStatus.SERVICE_UNAVAILABLE.getCode(), "no server can start tasks; the status page says why");
        }
        JsonReply.send(ctx, Map.of("status", "ok"));
    }
}
