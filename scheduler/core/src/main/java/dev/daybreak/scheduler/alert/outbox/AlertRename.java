package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;

import com.google.common.escape.Escaper;
import com.google.common.net.UrlEscapers;
import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.state.StoredJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.DSLContext;

/**
 * Moves a renamed task's open alerts to its new name, in the caller's transaction. Its next success then ends them, and
 * their reminders give commands and links that work. Alerts that are over stay as they were sent.
 */
public final class AlertRename {
    private AlertRename() {}

    public static void apply(DSLContext tx, String from, String to) {
        for (AlertRecord row :
                tx.fetch(ALERT, ALERT.TASK.eq(from), ALERT.INCIDENT.isNotNull(), ALERT.CLOSED_AT.isNull())) {
            Alert alert = renamed(StoredJson.read(row.getContent(), Alert.class), from, to);
            tx.update(ALERT)
                    .set(ALERT.TASK, to)
                    .set(ALERT.TITLE, alert.title())
                    .set(ALERT.INCIDENT, alert.incident())
                    .set(ALERT.CONTENT, StoredJson.jsonb(alert))
                    .where(ALERT.ID.eq(row.getId()))
                    .execute();
        }
    }

    private static Alert renamed(Alert alert, String from, String to) {
        Escaper path = UrlEscapers.urlPathSegmentEscaper();
        String incident = alert.incident();
        return new Alert(
                alert.id(),
                alert.kind(),
                alert.key(),
                once(alert.title(), from + " ", to + " "),
                to,
                alert.bizdate(),
                alert.slot(),
                incident == null ? null : once(incident, " " + from + " ", " " + to + " "),
                alert.causes(),
                alert.batch(),
                alert.owners(),
                alert.summary(),
                alert.facts(),
                alert.tables(),
                alert.heldUp(),
                alert.commands().stream()
                        .map(command -> renamed(command, from, to))
                        .toList(),
                once(alert.page(), "/tasks/" + path.escape(from) + "/", "/tasks/" + path.escape(to) + "/"),
                alert.parts());
    }

    /** The first argument is the command's own name, which a task may have too. */
    private static Alert.Command renamed(Alert.Command command, String from, String to) {
        List<String> arguments = new ArrayList<>(command.arguments());
        Collections.replaceAll(arguments.subList(1, arguments.size()), from, to);
        return new Alert.Command(command.purpose(), arguments);
    }

    private static String once(String text, String from, String to) {
        return text.replaceFirst(Pattern.quote(from), Matcher.quoteReplacement(to));
    }
}
