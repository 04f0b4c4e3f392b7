package dev.daybreak.app.web;

import com.google.common.base.Throwables;
import dev.daybreak.app.web.http.Access;
import dev.daybreak.app.web.http.JsonReply;
import dev.daybreak.app.web.iceberg.IcebergRoutes;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.remedy.RemedyJson;
import dev.daybreak.app.web.security.Guard;
import dev.daybreak.app.web.security.LoginRoutes;
import dev.daybreak.engine.warehouse.rest.RestRefusal;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.sql.problem.DaybreakException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.router.EndpointNotFound;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever a route throws into a status and a reason: as JSON for programs, and as a page for people. */
public record ErrorResponses(Pages pages) {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorResponses.class);

    public record Failure(HttpStatus status, String message, List<Remedy> remedies) {}

    void addTo(RoutesConfig routes) {
        routes.exception(UnauthorizedResponse.class, this::askForToken);
        routes.exception(Access.ReadOnlyException.class, this::askForToken);
        routes.exception(
                HttpResponseException.class,
                (e, ctx) -> respond(ctx, HttpStatus.forStatus(e.getStatus()), reason(e, ctx)));
        routes.exception(
                DaybreakException.class,
                (e, ctx) -> respond(ctx, HttpStatus.BAD_REQUEST, e.problem().message(), Refusal.remediesBehind(e)));
        routes.exception(
                RefusedException.class,
                (e, ctx) ->
                        respond(ctx, HttpStatus.CONFLICT, String.valueOf(e.getMessage()), Refusal.remediesBehind(e)));
        routes.exception(RestRefusal.class, (e, ctx) -> IcebergRoutes.refuse(ctx, e));
        routes.exception(Exception.class, this::unexpected);
    }

    private static String reason(HttpResponseException e, Context ctx) {
        return e instanceof EndpointNotFound ? "there is nothing at " + ctx.path() : String.valueOf(e.getMessage());
    }

    private void unexpected(Exception e, Context ctx) {
        if (Throwables.getCausalChain(e).stream().anyMatch(ErrorResponses::isOutage)) {
            respond(ctx, HttpStatus.SERVICE_UNAVAILABLE, "the state database does not answer");
        } else {
            LOG.error("{} {} failed", ctx.method(), ctx.path(), e);
            respond(ctx, HttpStatus.INTERNAL_SERVER_ERROR, "something went wrong; the server's log says what");
        }
    }

    /** SQLSTATE class 08 is a lost connection, and 57P a server that is stopping or starting. */
    private static boolean isOutage(Throwable cause) {
        return cause instanceof StateUnavailableException
                || cause instanceof SQLTransientConnectionException
                || (cause instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).matches("(08|57P).*"));
    }

    /** A person gets the sign-in form at the address that they asked for, and it leads back there. */
    private void askForToken(HttpResponseException e, Context ctx) {
        HttpStatus status = HttpStatus.forStatus(e.getStatus());
        if (Guard.isForPrograms(ctx)) {
            respond(ctx.header(Header.WWW_AUTHENTICATE, "Bearer"), status, reason(e, ctx));
        } else {
            pages.render(ctx.status(status), "login", LoginRoutes.Form.before(ctx, reason(e, ctx)));
        }
    }

    private void respond(Context ctx, HttpStatus status, String message) {
        respond(ctx, status, message, List.of());
    }

    private void respond(Context ctx, HttpStatus status, String message, List<Remedy> remedies) {
        ctx.status(status);
        if (IcebergRoutes.covers(ctx)) {
            IcebergRoutes.refuse(ctx, RestRefusal.of(status.getCode(), message));
        } else if (Guard.isForPrograms(ctx)) {
            Map<String, Object> error = new TreeMap<>(Map.of("code", status.name(), "message", message));
            if (!remedies.isEmpty()) {
                error.put("remedies", RemedyJson.allOf(remedies));
            }
            JsonReply.send(ctx, Map.of("error", error));
        } else {
            pages.render(ctx, "error", new Failure(status, message, remedies));
        }
    }
}
