package dev.daybreak.app.web.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Bytes;
import dev.daybreak.app.json.Json;
import dev.daybreak.app.web.Served;
import dev.daybreak.app.web.Served.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Someone with the reader's token. */
record Analyst(Served served) {

    /** @param more names and values in turn */
    Reply query(String sql, String... more) {
        return post("/api/v1/query", body(sql, more));
    }

    Reply check(String sql) {
        return post("/api/v1/query/check", body(sql));
    }

    boolean cancel(String id) {
        return post("/api/v1/query/" + id + "/cancel", "")
                .is(200)
                .json()
                .get("cancelled")
                .asBoolean();
    }

    Reply post(String path, String body) {
        return served.post(
                path, body, "Authorization", "Bearer " + served.readerToken(), "Content-Type", "application/json");
    }

    Reply download(String table, String partition) {
        return served.get("/tables/" + URLEncoder.encode(table, UTF_8) + "/rows.csv?partition="
                + URLEncoder.encode(partition, UTF_8));
    }

    /** Asks over a connection that the test can close or read bytes from. */
    Socket connect(String sql, String... more) throws IOException {
        byte[] body = body(sql, more).getBytes(UTF_8);
        var socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(served.url()).getPort());
        socket.setSoTimeout((int) Served.PATIENCE.toMillis());
        String head = "POST /api/v1/query HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer " + served.readerToken()
                + "\r\nContent-Length: " + body.length + "\r\n\r\n";
        socket.getOutputStream().write(Bytes.concat(head.getBytes(UTF_8), body));
        return socket;
    }

    /** The newest entry of the record for someone's name. */
    Optional<JsonNode> entryOf(String name) {
        return served.get("/api/v1/audit/queries")
                .is(200)
                .json()
                .get("queries")
                .valueStream()
                .filter(entry -> entry.get("actor").asText().equals(name + " (api)"))
                .findFirst();
    }

    JsonNode endedEntryOf(String name) {
        Served.until(
                () -> entryOf(name).filter(entry -> entry.hasNonNull("outcome")).isPresent());
        return entryOf(name).orElseThrow();
    }

    private static String body(String sql, String... more) {
        Map<String, String> members = new HashMap<>(Map.of("sql", sql));
        for (int i = 0; i < more.length; i += 2) {
            members.put(more[i], more[i + 1]);
        }
        return Json.of(members);
    }
}
