package dev.daybreak.app.web.action;

import com.google.common.base.CharMatcher;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.security.Guard;
import dev.daybreak.scheduler.audit.Actor;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.Optional;

/**
 * Works out whom the audit trail names for a request. All operators share one token, so the name is the one that the
 * person gives, followed by how they came, as in {@code Ann (web)} or {@code Ann (api)}.
 */
public final class Actors {
    private Actors() {}

    public static Actor of(Context ctx, Parameters given) {
        // The query page calls the API too, but with its cookie.
        String way = Guard.isForPrograms(ctx) && ctx.header(Header.AUTHORIZATION) != null ? "api" : "web";
        Optional<String> name =
                given.text("by").map(text -> CharMatcher.whitespace().collapseFrom(text, ' '));
        if (name.filter(text -> text.length() > Actor.LONGEST_NAME).isPresent()) {
            throw new BadRequestResponse("by is longer than " + Actor.LONGEST_NAME + " characters");
        }
        return new Actor(
                name.map(text -> text + " (" + way + ")").orElse(way),
                given.text("reason").orElse(""));
    }
}
