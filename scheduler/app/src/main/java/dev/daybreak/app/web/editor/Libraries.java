package dev.daybreak.app.web.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files that the page needs of CodeMirror and uPlot, joined into one. The rest of their jars is not served. */
final class Libraries {
    static final Libraries SCRIPT = new Libraries(
            "text/javascript",
            () -> webjar(
                            "codemirror",
                            "lib/codemirror.js",
                            "addon/mode/simple.js",
                            "addon/hint/show-hint.js",
                            "addon/edit/matchbrackets.js",
                            "addon/comment/comment.js",
                            "addon/display/placeholder.js")
                    + webjar("uplot", "dist/uPlot.iife.min.js"));
    static final Libraries STYLE = new Libraries(
            "text/css",
            () -> webjar("codemirror", "lib/codemirror.css", "addon/hint/show-hint.css")
                    + webjar("uplot", "dist/uPlot.min.css"));

    private final String type;
    private final Supplier<byte[]> content;

    private Libraries(String type, Supplier<String> text) {
        this.type = type;
        this.content = Suppliers.memoize(() -> text.get().getBytes(UTF_8));
    }

    /** A browser keeps the file, and is sent it again only when the tag has changed. */
    void send(Context ctx) {
        ctx.header(Header.CACHE_CONTROL, "no-cache")
                .header(Header.ETAG, "\"" + Hashing.crc32().hashBytes(content.get()) + "\"")
                .contentType(type + "; charset=utf-8")
                .result(content.get());
    }

    /** Some files of a library, after its licence, which must go with every copy. */
    private static String webjar(String library, String... files) {
        String folder = "META-INF/resources/webjars/" + library + "/" + version(library) + "/";
        return "/*! " + library + "\n" + read(folder + "LICENSE") + "*/\n"
                + Stream.of(files).map(file -> read(folder + file) + "\n").collect(joining());
    }

    private static String version(String library) {
        var pom = new Properties();
        try {
            pom.load(new StringReader(read("META-INF/maven/org.webjars.npm/" + library + "/pom.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return pom.getProperty("version");
    }

    private static String read(String resource) {
        try {
            return Resources.toString(Resources.getResource(Libraries.class, "/" + resource), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
