package dev.daybreak.app.web.security;

import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;

/** Trades either token for a cookie, by the link that {@code serve} prints or by a form. */
public record LoginRoutes(Credentials credentials, Pages pages) {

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
        String next = given.ownPath("next").orElse("/");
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
