package dev.daybreak.scheduler.alert.channel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.daybreak.scheduler.alert.Alert;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;

/** What one kind of receiver expects and answers. */
interface WebhookFormat {
    /** A request as it goes out. */
    record Post(URI url, Map<String, String> headers, String body) {}

    ObjectNode payload(Alert alert);

    /** Makes a request that proves it knows the secret. */
    default Post signed(URI url, ObjectNode payload, String secret, Instant now) {
        String body = payload.toString();
        String signature = Hashing.hmacSha256(secret.getBytes(StandardCharsets.UTF_8))
                .hashString(body, StandardCharsets.UTF_8)
                .toString();
        return new Post(url, Map.of("X-Daybreak-Signature", "sha256=" + signature), body);
    }

    /** Judges the body of an answer whose status says success. */
    default SendResult accepted(String answer) {
        return new SendResult.Sent("");
    }

    /** Judges the body of an answer whose status blames the request. */
    default SendResult rejected(String answer) {
        return new SendResult.Refused(answer);
    }

    default int messagesPerMinute() {
        return Integer.MAX_VALUE;
    }

    default int messagesPerSecond() {
        return Integer.MAX_VALUE;
    }
}
