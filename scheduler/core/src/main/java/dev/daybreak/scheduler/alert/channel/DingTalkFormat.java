package dev.daybreak.scheduler.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.daybreak.scheduler.alert.Alert;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Set;

/** A DingTalk group robot. Messages are of type text, since its Markdown cannot be escaped. */
record DingTalkFormat(AlertText words) implements WebhookFormat {
    private static final JsonMapper MAPPER = new JsonMapper();

    /** A request may have 20,000 bytes, and JSON spends up to six on a character. */
    private static final int MAX_CHARACTERS = 3000;

    private static final int MAX_MESSAGES_PER_MINUTE = 20;
    private static final Duration BAN_FOR_SENDING_TOO_FAST = Duration.ofMinutes(10);
    private static final int OK = 0;
    private static final int BUSY = -1;

    /** The manual names only 410100. Robots also answer with the other two. */
    private static final Set<Integer> ROBOT_TOO_FAST = Set.of(130101, 410100, 660026);

    /** The platform's own limits on an address or a company, and 90030 for the company's quota of webhook calls. */
    private static final Set<Integer> PLATFORM_LIMITS = Set.of(90001, 90002, 90003, 90004, 90005, 90006, 90018, 90030);

    @Override
    public ObjectNode payload(Alert alert) {
        String content =
                ChatText.fitted(words.text(alert), words.essentials(alert), text -> text.length() <= MAX_CHARACTERS);
        ObjectNode message = MAPPER.createObjectNode().put("msgtype", "text");
        message.putObject("text").put("content", content);
        return message;
    }

    @Override
    public Post signed(URI url, ObjectNode payload, String secret, Instant now) {
        long timestamp = now.toEpochMilli();
        byte[] signature = Hashing.hmacSha256(secret.getBytes(UTF_8))
                .hashString(timestamp + "\n" + secret, UTF_8)
                .asBytes();
        String sign = URLEncoder.encode(Base64.getEncoder().encodeToString(signature), UTF_8);
        String separator = url.getRawQuery() == null ? "?" : "&";
        return new Post(
                URI.create(url + separator + "timestamp=" + timestamp + "&sign=" + sign), Map.of(), payload.toString());
    }

    /** DingTalk answers 200 to nearly everything, and puts the verdict in the body. */
    @Override
    public SendResult accepted(String answer) {
        String note = "DingTalk answered " + answer;
        try {
            int code = MAPPER.readTree(answer).path("errcode").asInt(BUSY);
            if (ROBOT_TOO_FAST.contains(code) || PLATFORM_LIMITS.contains(code)) {
                return new SendResult.Unavailable(note, BAN_FOR_SENDING_TOO_FAST);
            }
            return switch (code) {
                case OK -> new SendResult.Sent("");
                case BUSY -> new SendResult.Unavailable(note);
                default -> new SendResult.Refused(note);
            };
        } catch (JsonProcessingException e) {
            return new SendResult.Unavailable(note);
        }
    }

    @Override
    public int messagesPerMinute() {
        return MAX_MESSAGES_PER_MINUTE;
    }
}
