package dev.daybreak.app.web.security;

import dev.daybreak.app.web.http.Access;
import dev.daybreak.app.web.iceberg.IcebergRoutes;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import java.net.URI;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Checks access before every route, so that no route can forget to. Apart from the few public paths named here, a GET
 * or a HEAD needs a token that may read, and any other request a token that may act. The client's address never stands
 * in for a token.
 *
 * <p>There are two exceptions. The Iceberg catalog changes nothing, so the reader's token is enough for every method
 * there. It is also enough for queries, which are posted only because they are long, but those need the same proof of
 * origin as an action.
 */
public final class Guard {
    /** A form spells a Chinese character in nine bytes, and the longest query may be all of those. */
    public static final int LARGEST_QUERY_BODY = 512 * 1024;

    private static final int LARGEST_BODY = 64 * 1024;
    private static final Pattern QUERY_PATH = Pattern.compile("/api/v1/query(/check|/[^/]+/cancel)?|/query/download");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "X-Frame-Options",
            "DENY",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final Credentials credentials;
    private final Exposure exposure;
    private final Supplier<URI> baseUrl;

    public Guard(Credentials credentials, Exposure exposure, Supplier<URI> baseUrl) {
        this.credentials = credentials;
        this.exposure = exposure;
        this.baseUrl = baseUrl;
    }

    public static boolean isForPrograms(Context ctx) {
        return ctx.path().startsWith("/api/")
                || IcebergRoutes.covers(ctx)
                || ctx.path().equals("/metrics")
                || ctx.path().equals("/healthz");
    }

    public void check(Context ctx) {
        HEADERS.forEach(ctx::header);
        if (!exposure.answersTo(hostName(ctx), baseUrl.get())) {
            throw new ForbiddenResponse("this server does not answer to the name " + hostName(ctx)
                    + "; if it should, put that name in base_url in daybreak.yml");
        }
        if (IcebergRoutes.covers(ctx)) {
            // No body is read there, and a write of any size is to be told that the catalog is read-only.
            credentials.access(ctx).require(Access.READ);
            return;
        }
        requireSmall(ctx, ctx.req().getContentLengthLong());
        if (!ctx.method().equals(HandlerType.GET) && !ctx.method().equals(HandlerType.HEAD)) {
            checkAction(ctx);
            // A body that comes in chunks states no length.
            requireSmall(ctx, ctx.bodyAsBytes().length);
        } else if (!isPublic(ctx.path())) {
            credentials.access(ctx).require(Access.READ);
        }
    }

    private void checkAction(Context ctx) {
        // A browser adds the cookie by itself, so the cookie counts only with proof of where the request began.
        boolean provesOrigin = ctx.header("Sec-Fetch-Site") != null || ctx.header(Header.ORIGIN) != null;
        boolean restsOnCookie = !credentials.ofBearer(ctx).allows(credentials.ofSession(ctx));
        if (provesOrigin ? !isSameOrigin(ctx) : restsOnCookie) {
            throw new ForbiddenResponse("a request from another site cannot act here");
        }
        if (!ctx.path().equals("/login") && !ctx.path().equals("/logout")) {
            credentials.access(ctx).require(isQuery(ctx) ? Access.READ : Access.ACT);
        }
    }

    private static boolean isQuery(Context ctx) {
        return ctx.method().equals(HandlerType.POST)
                && QUERY_PATH.matcher(ctx.path()).matches();
    }

    private static void requireSmall(Context ctx, long bytes) {
        int most = isQuery(ctx) ? LARGEST_QUERY_BODY : LARGEST_BODY;
        if (bytes > most) {
            throw new ContentTooLargeResponse("the request is larger than " + most + " bytes");
        }
    }

    /** Browsers send {@code Sec-Fetch-Site} only to HTTPS and loopback; elsewhere {@code Origin} tells. */
    private boolean isSameOrigin(Context ctx) {
        String site = ctx.header("Sec-Fetch-Site");
        if (site != null) {
            return site.equals("same-origin");
        }
        URI base = baseUrl.get();
        String origin = String.valueOf(ctx.header(Header.ORIGIN));
        return origin.equalsIgnoreCase("http://" + ctx.header(Header.HOST))
                || origin.equalsIgnoreCase(base.getScheme() + "://" + base.getAuthority());
    }

    private static boolean isPublic(String path) {
        return path.equals("/login") || path.equals("/healthz") || path.matches("/assets/[\\w-]+\\.\\w+");
    }

    private static String hostName(Context ctx) {
        return ctx.req().getServerName();
    }
}
