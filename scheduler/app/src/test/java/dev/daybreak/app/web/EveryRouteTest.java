package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.cli.Console;
import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.web.Served.Reply;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.iceberg.IcebergRoutes;
import dev.daybreak.app.web.security.Tokens;
import dev.daybreak.scheduler.Scheduler;
import io.javalin.http.HandlerType;
import io.javalin.router.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks the server itself which routes it has, so that a new one is held to the same rules without being named here. */
class EveryRouteTest {
    private static final Set<String> OPEN = Set.of("/login", "/logout", "/healthz");
    /** The only routes that a reader may post to. */
    private static final Set<String> QUERIES =
            Set.of("/api/v1/query", "/api/v1/query/check", "/api/v1/query/{id}/cancel", "/query/download");

    /** What the project has and no request here names. */
    private static final String[] PRIVATE = {"shop", "dws_sales", "ads_report", "ada@example.com", "UTC"};

    @TempDir
    static Path directory;

    static Services services;
    static Scheduler scheduler;
    static Backend backend;
    static Server server;

    private record Server(Listener listener, Tokens tokens, WebServer web) implements AutoCloseable {
        static Server start(Path home) throws IOException {
            Listener listener = Listener.bind("127.0.0.1", 0);
            Tokens tokens = Tokens.in(home);
            return new Server(listener, tokens, WebServer.start(listener, backend, tokens));
        }

        Reply ask(String method, String path, String... headers) {
            return Served.send(method, listener.url() + path, "", headers);
        }

        @Override
        public void close() throws IOException {
            web.close();
            listener.close();
        }
    }

    @BeforeAll
    static void serve() throws IOException {
        Cli cli = Shop.in(directory);
        var nowhere = new PrintWriter(Writer.nullWriter());
        var console = new Console(InputStream.nullInputStream(), nowhere, nowhere, false);
        var invocation = new Invocation(directory, directory, console, cli.clock());
        services = Services.open(invocation);
        scheduler = services.scheduler(invocation.project());
        backend = new Backend(scheduler, services.state(), services.warehouse(), services.engines(), cli.clock());
        server = Server.start(backend.config().home());
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        scheduler.close();
        services.close();
    }

    @Test
    void withoutATokenEveryRouteRefusesAndNamesNothing() {
        List<String> paths = Stream.concat(
                        guarded().map(EveryRouteTest::address),
                        Stream.of("/nowhere", "/api/v1/nowhere", "/assets", "/login/more", "/healthz/more"))
                .distinct()
                .toList();
        assertThat(paths).contains("/", "/metrics", "/api/v1/openapi.json", "/tables/ods_order/rows.csv");

        for (String path : paths) {
            for (String method : List.of("GET", "HEAD", "POST", "OPTIONS")) {
                Reply reply = server.ask(method, path);
                assertThat(reply.status()).as("%s %s", method, path).isEqualTo(401);
                assertThat(reply.headers().map() + reply.body())
                        .as("%s %s", method, path)
                        .doesNotContain(PRIVATE);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /login, 200",
        "POST, /login?token=wrong, 401",
        "GET, /login?token=a&token=b, 400",
        "POST, /logout, 303",
        "GET, /healthz, 503",
        "GET, /assets/live.js, 200",
        "GET, /assets/nowhere.js, 404"
    })
    void whatIsOpenNamesNothing(String method, String path, int status) {
        Reply reply = server.ask(method, path).is(status);
        assertThat(reply.headers().map() + reply.body()).doesNotContain(PRIVATE).doesNotContain("ods_order");
    }

    @Test
    void aReaderReadsEverythingButIsRefusedEveryActionAndItsForm() {
        String token = server.tokens().reader().reveal();
        String[] bearer = {"Authorization", "Bearer " + token};
        String[] session = {
            "Cookie", server.ask("GET", "/login?token=" + token).cookie(), "Sec-Fetch-Site", "same-origin"
        };
        List<String> actions = site().filter(route -> !route.method.equals(HandlerType.GET))
                .filter(route -> !QUERIES.contains(route.path))
                .map(route -> route.path)
                .toList();
        assertThat(actions).contains("/api/v1/backfills", "/tasks/{task}/pause");

        site().forEach(route -> {
            if (QUERIES.contains(route.path)) {
                assertThat(server.ask("POST", address(route), session).status()).isIn(200, 400);
                server.ask("POST", address(route), "Cookie", session[1]).is(403);
                server.ask("POST", address(route), "Cookie", session[1], "Sec-Fetch-Site", "cross-site")
                        .is(403);
                return;
            }
            boolean isForm = actions.contains(route.path) && !route.path.startsWith("/api/");
            if (route.method.equals(HandlerType.GET) && !isForm) {
                // Nothing has run, so a route about an instance or a table's rows finds none.
                assertThat(server.ask("GET", address(route), bearer).status())
                        .as(route.path)
                        .isIn(200, 404);
                return;
            }
            for (String[] headers : List.of(bearer, session)) {
                Reply reply = server.ask(route.method.name(), address(route), headers);
                assertThat(reply.status()).as("%s %s", route.method, route.path).isEqualTo(403);
                assertThat(reply.reason()).contains("reader cannot act", ".daybreak/token");
            }
        });
    }

    /** The guard lets a reader use every method there, so a new route that acts would be open to readers. */
    @Test
    void theCatalogHasNoRouteThatWrites() {
        String[] operator = {
            "Authorization", "Bearer " + server.tokens().operator().reveal()
        };
        List<Endpoint> writes = guarded()
                .filter(route -> route.path.startsWith(IcebergRoutes.ROOT) && !route.path.endsWith("/metrics"))
                .filter(route -> !Set.of(HandlerType.GET, HandlerType.HEAD).contains(route.method))
                .toList();

        assertThat(writes)
                .isNotEmpty()
                .allSatisfy(route -> assertThat(server.ask(route.method.name(), address(route), operator)
                                .is(403)
                                .reason())
                        .contains("read-only"));
    }

    @ParameterizedTest
    @CsvSource({"token, 401, 200", "reader-token, 200, 401"})
    void deletingAFileAndRestartingEndsOnlyItsSessions(String file, int operator, int reader, @TempDir Path home)
            throws IOException {
        String operatorSession;
        String readerSession;
        try (Server first = Server.start(home)) {
            operatorSession = Served.send("GET", first.web().actingLink(), "").cookie();
            readerSession = first.ask(
                            "GET", "/login?token=" + first.tokens().reader().reveal())
                    .cookie();
        }
        Files.delete(home.resolve(file));

        try (Server second = Server.start(home)) {
            second.ask("GET", "/api/v1/graph", "Cookie", operatorSession).is(operator);
            second.ask("GET", "/api/v1/graph", "Cookie", readerSession).is(reader);
        }
    }

    private static Stream<Endpoint> guarded() {
        return server.web().endpoints().stream().filter(route -> !OPEN.contains(route.path));
    }

    private static Stream<Endpoint> site() {
        return guarded().filter(route -> !route.path.startsWith(IcebergRoutes.ROOT));
    }

    private static String address(Endpoint route) {
        return route.path
                .replaceAll("\\{(task|table)}", "ods_order")
                .replace("{bizdate}", Shop.TODAY)
                .replaceAll("\\{\\w+}", "1");
    }
}
