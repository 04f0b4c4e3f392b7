package dev.daybreak.app.web;

import static dev.daybreak.scheduler.Site.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.daybreak.app.Cli;
import dev.daybreak.app.Daybreak;
import dev.daybreak.app.cli.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** {@code daybreak serve} on a free loopback port, in a thread of this JVM, and a client for it. */
public final class Served implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Pattern LOGIN_LINK = Pattern.compile("(http://\\S+)/login\\?token=(\\w+)\\s");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, HttpHeaders headers, String body) {
        public Reply is(int expected) {
            assertThat(status).as("the status, with the body %s", body).isEqualTo(expected);
            return this;
        }

        public JsonNode json() {
            return new Cli.Result(0, body, "").json();
        }

        public Document html() {
            return Jsoup.parse(body);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        /** What a browser would send back. */
        public String cookie() {
            return header("Set-Cookie").split(";", 2)[0];
        }

        /** The reason for a refusal, from the API or from a page. */
        public String reason() {
            return header("Content-Type").contains("json")
                    ? json().at("/error/message").asText()
                    : html().select(".reason, .note").text();
        }
    }

    private final Thread thread;
    private final String url;
    private final String token;
    private final String readerToken;
    private final StringWriter printed = new StringWriter();

    public Served(Cli cli) {
        var console =
                new Console(InputStream.nullInputStream(), new PrintWriter(printed), new PrintWriter(printed), false);
        thread = new Thread(() -> new Daybreak(cli.directory(), console, cli.clock()).execute("serve", "--port", "0"));
        thread.start();
        until(() -> !thread.isAlive() || LOGIN_LINK.matcher(printed.toString()).find());
        Matcher link = LOGIN_LINK.matcher(printed.toString());
        assertThat(link.find()).as("a login link in %s", printed).isTrue();
        url = link.group(1);
        token = link.group(2);
        readerToken = cli.read(".daybreak/reader-token").strip();
    }

    public static void until(Callable<Boolean> condition) {
        eventually().until(condition);
    }

    public String url() {
        return url;
    }

    public String token() {
        return token;
    }

    public String readerToken() {
        return readerToken;
    }

    public String printed() {
        return printed.toString();
    }

    /** With the reader's token. */
    public Reply get(String path) {
        return ask("GET", path, "Authorization", "Bearer " + readerToken);
    }

    /** @param headers names and values in turn; no token is added */
    public Reply ask(String method, String path, String... headers) {
        return send(method, url + path, "", headers);
    }

    public Reply post(String path, String body, String... headers) {
        return send("POST", url + path, body, headers);
    }

    /** A call of the API, with the token. */
    public Reply act(String path, String json) {
        return post("/api/v1" + path, json, "Authorization", "Bearer " + token, "Content-Type", "application/json");
    }

    /** A page, with the token. */
    public Document page(String path) {
        return ask("GET", path, "Authorization", "Bearer " + token).is(200).html();
    }

    /** The whole answer to a request written by hand, since HttpClient will not send another {@code Host}. */
    public String raw(String... lines) throws IOException {
        URI address = URI.create(url);
        try (var socket = new Socket(address.getHost(), address.getPort())) {
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.getOutputStream()
                    .write((String.join("\r\n", lines) + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** The states of a task's instances on a bizdate, with a space between them. */
    public String state(String task, String bizdate) {
        return get("/api/v1/instances?task=" + task + "&bizdate=" + bizdate)
                .is(200)
                .json()
                .get("instances")
                .valueStream()
                .map(instance -> instance.get("state").asText())
                .collect(joining(" "));
    }

    public void awaitState(String task, String bizdate, String expected) {
        eventually()
                .untilAsserted(() -> assertThat(state(task, bizdate)).as(task).isEqualTo(expected));
    }

    static Reply send(String method, String address, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    @Override
    public void close() {
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
