package dev.daybreak.scheduler.alert.channel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.scheduler.alert.Alert;
import java.time.Duration;

/** A WeCom group robot. Messages are of type text, since its Markdown cannot be escaped. It has no signatures. */
record WeComFormat(AlertText words) implements WebhookFormat {
    private static final JsonMapper MAPPER = new JsonMapper();
    private static final int MAX_CONTENT_BYTES = 2048;
    private static final int MAX_MESSAGES_PER_MINUTE = 20;

    /** WeCom blocks a sender for as long as the period of the limit that it broke. */
    private static final Duration PAUSE_WHEN_LIMITED = Duration.ofMinutes(1);

    private static final int OK = 0;
    private static final int BUSY = -1;
    private static final int TOO_FAST = 45009;
    private static final int TOO_MANY_AT_ONCE = 45033;

    @Override
    public ObjectNode payload(Alert alert) {
        String content = ChatText.fitted(
                ChatText.inert(words.text(alert)),
                ChatText.inert(words.essentials(alert)),
                text -> ChatText.bytes(text) <= MAX_CONTENT_BYTES);
        ObjectNode message = MAPPER.createObjectNode().put("msgtype", "text");
        message.putObject("text").put("content", content);
        return message;
    }

    @Override
    public SendResult accepted(String answer) {
        String note = "WeCom answered " + answer;
        try {
            return switch (MAPPER.readTree(answer).path("errcode").asInt(BUSY)) {
                case OK -> new SendResult.Sent("");
                case BUSY -> new SendResult.Unavailable(note);
                case TOO_FAST, TOO_MANY_AT_ONCE -> new SendResult.Unavailable(note, PAUSE_WHEN_LIMITED);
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
