package dev.daybreak.scheduler.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.daybreak.scheduler.alert.Alert;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A custom bot of Feishu or Lark. Messages are of type post, in which links and mentions are elements and not markup. */
record FeishuFormat(AlertText words) implements WebhookFormat {
    private static final JsonMapper MAPPER = new JsonMapper();

    /** A request may have 20 KB. This leaves room for the signature, even if that means 20,000 bytes. */
    private static final int MAX_PAYLOAD_BYTES = 19_900;

    private static final int MAX_TITLE = 150;
    private static final int MAX_MESSAGES_PER_MINUTE = 100;
    private static final int MAX_MESSAGES_PER_SECOND = 5;
    private static final Duration PAUSE_WHEN_LIMITED = Duration.ofMinutes(1);
    private static final int OK = 0;
    private static final int BAD_REQUEST = 9499;

    /** The bot's limit, which a busy platform also applies on the hour and the half hour, and that of the whole API. */
    private static final Set<Integer> LIMITED = Set.of(11232, 99991400);

    @Override
    public ObjectNode payload(Alert alert) {
        String title = ChatText.fitted(
                ChatText.inert(AlertText.oneLine(words.title(alert))), "", text -> text.length() <= MAX_TITLE);
        String body = ChatText.fitted(
                ChatText.inert(words.body(alert)),
                ChatText.inert(words.essentials(alert)),
                text -> ChatText.bytes(message(title, text).toString()) <= MAX_PAYLOAD_BYTES);
        return message(title, body);
    }

    private static ObjectNode message(String title, String body) {
        ObjectNode message = MAPPER.createObjectNode().put("msg_type", "post");
        message.putObject("content")
                .putObject("post")
                .putObject("zh_cn")
                .put("title", title)
                .putArray("content")
                .addArray()
                .addObject()
                .put("tag", "text")
                .put("text", body);
        return message;
    }

    /** Unlike DingTalk, Feishu makes the time and the secret the key, and signs an empty message with it. */
    @Override
    public Post signed(URI url, ObjectNode payload, String secret, Instant now) {
        String timestamp = Long.toString(now.getEpochSecond());
        byte[] signature = Hashing.hmacSha256((timestamp + "\n" + secret).getBytes(UTF_8))
                .hashBytes(new byte[0])
                .asBytes();
        ObjectNode body = payload.deepCopy()
                .put("timestamp", timestamp)
                .put("sign", Base64.getEncoder().encodeToString(signature));
        return new Post(url, Map.of(), body.toString());
    }

    @Override
    public SendResult accepted(String answer) {
        String note = "Feishu answered " + answer;
        JsonNode verdict = parsed(answer);
        JsonNode code = verdict.has("code") ? verdict.path("code") : verdict.path("StatusCode");
        if (!code.isInt()) {
            return new SendResult.Unavailable(note);
        }
        return code.intValue() == OK
                ? new SendResult.Sent("")
                : rejected(answer).withNote(note);
    }

    /** A bot that sends too fast may also get HTTP 400 and the code of a bad request, with only the words to tell. */
    @Override
    public SendResult rejected(String answer) {
        JsonNode verdict = parsed(answer);
        int code = verdict.path("code").asInt();
        boolean limited = LIMITED.contains(code)
                || (code == BAD_REQUEST
                        && verdict.path("msg").asText().toLowerCase(Locale.ROOT).contains("too many request"));
        return limited ? new SendResult.Unavailable(answer, PAUSE_WHEN_LIMITED) : new SendResult.Refused(answer);
    }

    private static JsonNode parsed(String answer) {
        try {
            return MAPPER.readTree(answer);
        } catch (JsonProcessingException e) {
            return MAPPER.missingNode();
        }
    }

    @Override
    public int messagesPerMinute() {
        return MAX_MESSAGES_PER_MINUTE;
    }

    @Override
    public int messagesPerSecond() {
        return MAX_MESSAGES_PER_SECOND;
    }
}
