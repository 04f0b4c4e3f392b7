package dev.daybreak.app.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.app.web.http.Access;
import dev.daybreak.app.web.http.Backend;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;
import java.util.function.Function;

/** Renders the templates under {@code jte/web}, which escape every value by where it stands. */
public final class Pages {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);

    private final Backend backend;
    private final Function<Context, Access> accessOf;

    public Pages(Backend backend, Function<Context, Access> accessOf) {
        this.backend = backend;
        this.accessOf = accessOf;
    }

    /** The template gets a {@link Page} as {@code page}, and {@code view}. It needs no database, so errors can use it. */
    public void render(Context ctx, String template, Object view) {
        Access access = accessOf.apply(ctx);
        var page = new Page(
                access.allows(Access.READ) ? backend.config().project() : "",
                Links.current(ctx),
                access,
                new Times(backend.zone(), backend.clock().instant()));
        var html = new StringOutput();
        TEMPLATES.render("web/" + template + ".jte", Map.of("page", page, "view", view), html);
        ctx.contentType("text/html; charset=utf-8").result(html.toString().getBytes(UTF_8));
    }

    /** For a form that would be refused on sending: better to ask for the token before it is filled in. */
    public void requireOperator(Context ctx) {
        accessOf.apply(ctx).require(Access.ACT);
    }
}
