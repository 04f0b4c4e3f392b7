package dev.daybreak.app.web.security;

import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.regex.Pattern;

/** Trades either token for a cookie, by the link that {@code serve} prints or by a form. */
public record LoginRoutes(Credentials credentials, Pages pages) {
    /** A path on this server. A slash or a backslash in second place would make it another host's. */
    private static final Pattern OWN_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");
    /** As long as a request's head may be, since an address can hold a query. */
    private static final int LONGEST_ADDRESS = 8_192;

    /** @param next where signing in leads */
    public record Form(String next, String message) {
        /** In the place of a page that needs a token. */
        public static Form before(Context ctx, String message) {
            return new Form(Links.current(ctx), message);
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/login", this::login);
        routes.post("/login", this::login);
        routes.post("/logout", ctx -> {
            credentials.signOut(ctx);
            ctx.redirect("/", HttpStatus.SEE_OTHER);
        });
    }

    private void login(Context ctx) {
        Parameters given = Parameters.of(ctx);
        String next = Optional.of(given.exactly("next", LONGEST_ADDRESS))
                .filter(OWN_PATH.asMatchPredicate())
                .orElse("/");
        Optional<String> token = given.text("token");
        if (token.isEmpty()) {
            pages.render(ctx, "login", new Form(next, ""));
        } else if (credentials.signIn(ctx, token.get())) {
            ctx.redirect(next, HttpStatus.SEE_OTHER);
        } else {
            pages.render(
                    ctx.status(HttpStatus.UNAUTHORIZED),
                    "login",
                    new Form(next, "that is not one of this project's tokens"));
        }
    }
}
