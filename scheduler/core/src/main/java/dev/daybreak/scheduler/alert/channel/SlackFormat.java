package dev.daybreak.scheduler.alert.channel;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.scheduler.alert.Alert;
import org.apache.commons.lang3.StringUtils;

/** A Slack incoming webhook. The alert goes in blocks that Slack shows literally, so no value can mention or link. */
record SlackFormat(AlertText words) implements WebhookFormat {
    private static final int MAX_HEADER = 150;
    private static final int MAX_BLOCK_TEXT = 3000;
    private static final int MAX_MESSAGES_PER_MINUTE = 60;

    @Override
    public ObjectNode payload(Alert alert) {
        ObjectNode message = JsonNodeFactory.instance
                .objectNode()
                .put("text", escape(words.subject(alert)))
                .put("unfurl_links", false);
        ArrayNode blocks = message.putArray("blocks");
        blocks.addObject()
                .put("type", "header")
                .putObject("text")
                .put("type", "plain_text")
                .put("emoji", false)
                .put("text", StringUtils.abbreviate(AlertText.oneLine(words.title(alert)), MAX_HEADER));
        blocks.addObject()
                .put("type", "rich_text")
                .putArray("elements")
                .addObject()
                .put("type", "rich_text_preformatted")
                .putArray("elements")
                .addObject()
                .put("type", "text")
                .put("text", StringUtils.abbreviate(words.body(alert), MAX_BLOCK_TEXT));
        blocks.addObject()
                .put("type", "section")
                .putObject("text")
                .put("type", "mrkdwn")
                .put("text", "<" + escape(words.link(alert)) + "|Open in Daybreak>");
        return message;
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    @Override
    public int messagesPerMinute() {
        return MAX_MESSAGES_PER_MINUTE;
    }
}
