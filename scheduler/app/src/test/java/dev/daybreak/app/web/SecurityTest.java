package dev.daybreak.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.app.json.Json;
import dev.daybreak.app.web.Served.Reply;
import dev.daybreak.app.web.page.Links;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
    private static final String PAUSE = "/api/v1/tasks/ads_report/pause";
    private static final String PUBLIC_NAME = "daybreak.example.com";

    @TempDir
    static Path directory;

    static Cli cli;
    static Served served;

    @BeforeAll
    static void serve() {
        cli = Shop.in(directory).configure("base_url: https://" + PUBLIC_NAME + "\nstart: 20230101");
        served = new Served(cli);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @AfterEach
    void resume() {
        served.act("/tasks/ads_report/resume", "").is(200);
    }

    @Test
    void listensOnLoopbackAndKeepsTheTokensFromOtherUsers() throws IOException {
        assertThat(served.url()).startsWith("http://127.0.0.1:");
        assertThat(cli.read(".daybreak/token").strip()).isEqualTo(served.token());
        for (String file : List.of(".daybreak/token", ".daybreak/reader-token")) {
            assertThat(cli.read(file).strip()).hasSize(64);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(file))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void theServerSaysWhereTheReadersTokenIsWithoutPrintingIt() {
        Served.until(() -> served.printed()
                .contains(directory.resolve(".daybreak/reader-token").toString()));

        assertThat(served.printed())
                .contains("Status page: " + served.url() + "/\n")
                .doesNotContain(served.readerToken());
    }

    @Test
    void aReadersCookieCannotBeMadeIntoAnOperators() {
        String reader = cookie(served.readerToken());
        String renamed = cookie(served.token()).split("=", 2)[0] + "=" + reader.split("=", 2)[1];

        served.post(PAUSE, "", "Cookie", renamed, "Origin", served.url()).is(401);
        served.post(PAUSE, "", "Cookie", reader + "; " + renamed, "Origin", served.url())
                .is(403);
        assertThat(served.get("/metrics").body()).contains("daybreak_tasks_paused 0.0");
    }

    @Test
    void theReadersTokenBesideAnOperatorsCookieNeitherDemotesItNorVouchesForItsOrigin() {
        String cookie = cookie(served.token());
        String bearer = "Bearer " + served.readerToken();

        assertThat(served.post(PAUSE, "", "Cookie", cookie, "Authorization", bearer)
                        .is(403)
                        .reason())
                .contains("another site");
        served.post(PAUSE, "", "Cookie", cookie, "Authorization", bearer, "Origin", served.url())
                .is(200);
    }

    @Test
    void aPortInUseIsReportedByName() {
        String port = String.valueOf(URI.create(served.url()).getPort());
        assertThat(cli.run("serve", "--port", port).exited(1).err())
                .contains("cannot listen on 127.0.0.1:" + port, "--port");
        assertThat(cli.run("serve", "--port", "70000").exited(2).err()).contains("--port must be from 0 to 65535");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/tasks/ods_order/20221103/approve",
                "/tasks/ods_order/20221103/kill",
                "/tasks/ods_order/20221103/mark-success",
                "/tasks/ods_order/20221103/rerun",
                "/tasks/ods_order/pause",
                "/tasks/ods_order/resume",
                "/backfills/1/cancel"
            })
    void everyActionNeedsTheToken(String path) {
        served.post(path, "").is(401);
        served.post("/api/v1" + path, "").is(401);
        served.post("/api/v1" + path, "", "Authorization", "Bearer " + "0".repeat(64))
                .is(401);
        assertThat(served.ask("GET", path)
                        .is(401)
                        .html()
                        .select("input[name=next]")
                        .val())
                .isEqualTo(path);
    }

    @Test
    void theLoginLinkSetsACookieThatScriptsCannotReadAndThatIsNotTheToken() {
        Reply login = served.ask("GET", "/login?token=" + served.token()).is(303);
        assertThat(login.header("Location")).isEqualTo("/");
        assertThat(login.header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain(served.token());
        assertThat(served.ask("GET", "/login?token=wrong").is(401).header("Set-Cookie"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/graph?task=a, /graph?task=a",
        "/?q=a\\b, /?q=a\\b",
        "//example.com, /",
        "/\\example.com, /",
        "https://example.com, /",
        "'/\t/example.com', /"
    })
    void signingInLeadsOnlyToThisServer(String next, String expected) {
        String link = Links.with("/login?token=" + served.token(), "next", next);
        assertThat(served.ask("GET", link).is(303).header("Location")).isEqualTo(expected);
    }

    @Test
    void aCookieActsOnlyFromThisSite() {
        String cookie = cookie(served.token());
        served.post(PAUSE, "", "Cookie", cookie).is(403);
        served.post(PAUSE, "", "Cookie", cookie, "Origin", "http://example.com").is(403);
        served.post(PAUSE, "", "Cookie", cookie, "Origin", "null").is(403);
        served.post(PAUSE, "", "Cookie", cookie, "Sec-Fetch-Site", "cross-site").is(403);
        // Another port of this host is the same site, and gets the cookie.
        served.post(PAUSE, "", "Cookie", cookie, "Sec-Fetch-Site", "same-site").is(403);
        served.post(PAUSE, "", "Cookie", cookie + "0", "Origin", served.url()).is(401);
        assertThat(served.get("/metrics").body()).contains("daybreak_tasks_paused 0.0");

        served.post(PAUSE, "", "Cookie", cookie, "Origin", served.url()).is(200);
        served.post(PAUSE, "", "Cookie", cookie, "Sec-Fetch-Site", "same-origin")
                .is(200);
        assertThat(served.get("/metrics").body()).contains("daybreak_tasks_paused 1.0");
    }

    @Test
    void readingAnActionsAddressDoesNothing() {
        served.page("/tasks/ads_report/pause");
        served.ask("GET", PAUSE, "Authorization", "Bearer " + served.token()).is(405);
        assertThat(served.get("/metrics").body()).contains("daybreak_tasks_paused 0.0");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1, 200",
        "127.0.0.1, 200",
        "[::1]:1, 200",
        "example.com, 403",
        "localhost.example.com, 403",
        "127.0.0.1.example.com, 403",
        "192.0.2.1, 403"
    })
    void answersOnlyToItsOwnNames(String host, int status) throws IOException {
        String answer = served.raw("GET / HTTP/1.1", "Host: " + host, "Authorization: Bearer " + served.readerToken());
        assertThat(answer).startsWith("HTTP/1.1 " + status);
        assertThat(answer.contains("dws_sales")).as("whether it shows the page").isEqualTo(status == 200);
        assertThat(served.raw("GET / HTTP/1.1", "Host: " + host)).doesNotContain("shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/api/v1/graph", "/metrics", "/tables/ods_order", "/assets/../api/v1/graph"})
    void whatAProxyForwardsNeedsATokenWhateverItSaysOfTheHost(String path) throws IOException {
        String line = "GET " + path + " HTTP/1.1";
        assertThat(served.raw(line, "Host: " + PUBLIC_NAME))
                .startsWith("HTTP/1.1 401")
                .doesNotContain("dws_sales");
        assertThat(served.raw(line, "Host: localhost")).startsWith("HTTP/1.1 401");
    }

    @Test
    void throughAProxyTheTokenReadsAndTheCookieIsSecure() throws IOException {
        String host = "Host: " + PUBLIC_NAME;
        assertThat(served.raw("GET /api/v1/graph HTTP/1.1", host, "Authorization: Bearer " + served.token()))
                .contains("dws_sales");
        assertThat(served.raw("GET /login?token=" + served.token() + " HTTP/1.1", host))
                .contains("; Secure");
        assertThat(served.raw("GET /healthz HTTP/1.1", host)).startsWith("HTTP/1.1 200");
        assertThat(served.raw("GET /assets/base.css HTTP/1.1", host)).startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/nowhere", "/api/v1/graph", "/assets/logo.svg"})
    void everyAnswerCarriesThePolicy(String path) {
        Reply reply = served.get(path);
        assertThat(reply.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
    }

    @Test
    void textFromARequestStaysText() {
        String markup = "\"'><img src=x onerror=alert(1)>";
        served.act("/tasks/ads_report/pause", Json.of(Map.of("by", markup, "reason", markup)))
                .is(200);
        for (String path : List.of(
                "/audit",
                "/tasks/ads_report",
                Links.with("/", "q", markup),
                Links.with("/", "date", markup),
                Links.with("/backfills/new?from=20221001&to=20221001", "task", markup),
                Links.task(markup))) {
            var page = served.ask("GET", path, "Authorization", "Bearer " + served.token())
                    .html();
            assertThat(page.select("[onerror]")).as(path).isEmpty();
            assertThat(page.text() + page.select("input").eachAttr("value"))
                    .as(path)
                    .contains(markup);
        }
    }

    @Test
    void largeRequestsAreRefused() throws IOException {
        String token = "Authorization: Bearer " + served.token();
        assertThat(served.raw("POST " + PAUSE + " HTTP/1.1", "Host: localhost", token, "Content-Length: 10000000"))
                .startsWith("HTTP/1.1 413");
        String chunk = "x".repeat(70_000);
        assertThat(served.raw(
                        "POST " + PAUSE + " HTTP/1.1",
                        "Host: localhost",
                        token,
                        "Transfer-Encoding: chunked",
                        "",
                        Integer.toHexString(chunk.length()),
                        chunk,
                        "0"))
                .startsWith("HTTP/1.1 413");
        assertThat(served.raw("GET /?q=" + "x".repeat(10_000) + " HTTP/1.1", "Host: localhost"))
                .startsWith("HTTP/1.1 414");
    }

    private static String cookie(String token) {
        return served.ask("GET", "/login?token=" + token).cookie();
    }
}
