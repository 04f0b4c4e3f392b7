package dev.daybreak.scheduler.alert.channel;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.alert.Alert;
import java.util.List;

/** Daybreak's own payload, for programs. */
record JsonFormat(AlertText words) implements WebhookFormat {
    private static final JsonMapper MAPPER = new JsonMapper();

    @Override
    public ObjectNode payload(Alert alert) {
        return fieldsOf(alert).put("project", words.project()).put("text", words.text(alert));
    }

    private ObjectNode fieldsOf(Alert alert) {
        ObjectNode json = MAPPER.createObjectNode()
                .put("id", alert.id())
                .put("key", alert.key())
                .put("kind", alert.kind().name())
                .put("needs_action", alert.needsAction())
                .put("subject", words.subject(alert))
                .put("task", alert.task())
                .put("bizdate", alert.bizdate() == null ? null : Bizdates.format(alert.bizdate()))
                .put("summary", alert.summary())
                .put("link", words.link(alert));
        putList(json, "owners", alert.owners());
        putList(json, "facts", alert.facts());
        putList(json, "tables", alert.tables());
        putList(json, "held_up", alert.heldUp());
        putList(
                json,
                "commands",
                alert.commands().stream().map(words::commandLine).toList());
        putList(json, "alerts", alert.parts().stream().map(this::fieldsOf).toList());
        return json;
    }

    private static void putList(ObjectNode json, String name, List<?> values) {
        json.set(name, MAPPER.valueToTree(values));
    }
}
