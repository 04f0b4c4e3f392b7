package dev.daybreak.app.web.security;

import dev.daybreak.app.web.http.Access;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.SameSite;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Works out what a request may do from its bearer token or session cookie, and signs people in and out. The operator's
 * token and the reader's each name and sign a cookie of their own. So a reader's session can neither be turned into an
 * operator's nor replace one, and replacing a token ends only that token's sessions.
 */
public record Credentials(Tokens tokens, Supplier<URI> baseUrl, Clock clock) {
    private static final String BEARER = "Bearer ";

    /** The most that anything in the request allows. */
    public Access access(Context ctx) {
        return ofBearer(ctx).or(ofSession(ctx));
    }

    Access ofBearer(Context ctx) {
        String header = ctx.header(Header.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Access.NONE;
        }
        return tokens.provenBy(
                token -> token.is(header.substring(BEARER.length()).strip()));
    }

    Access ofSession(Context ctx) {
        return tokens.provenBy(token -> {
            String session = ctx.cookie(token.cookieName());
            return session != null && token.acceptsSession(session, clock.instant());
        });
    }

    /** Returns false, and sets no cookie, if the token is wrong. */
    boolean signIn(Context ctx, String offered) {
        Optional<Token> known = stored().filter(token -> token.is(offered)).findFirst();
        known.ifPresent(token -> startSession(ctx, token));
        return known.isPresent();
    }

    void signOut(Context ctx) {
        stored().filter(token -> ctx.cookie(token.cookieName()) != null)
                .forEach(token -> setCookie(ctx, token, "", Duration.ZERO));
    }

    private Stream<Token> stored() {
        return Stream.of(tokens.operator(), tokens.reader());
    }

    private void startSession(Context ctx, Token token) {
        setCookie(ctx, token, token.newSession(clock.instant()), Token.SESSION);
    }

    /** Lax, and not strict, so that a link in an alert opens signed in. */
    private void setCookie(Context ctx, Token token, String value, Duration life) {
        URI base = baseUrl.get();
        var cookie = new Cookie(token.cookieName(), value, "/", (int) life.toSeconds());
        cookie.setHttpOnly(true);
        cookie.setSameSite(SameSite.LAX);
        cookie.setSecure(
                "https".equals(base.getScheme()) && ctx.req().getServerName().equalsIgnoreCase(base.getHost()));
        ctx.cookie(cookie);
    }
}
