package dev.daybreak.scheduler.audit;

import static dev.daybreak.migrations.jooq.Tables.AUDIT_ENTRY;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;

/**
 * Records who did what by hand, and why. Give it the action's own transaction, so that neither commits without the other.
 *
 * @param now the time of the action
 */
public record AuditTrail(DSLContext db, Instant now) {
    private static final int MOST_NAMED = 5;

    public static AuditTrail of(StateDatabase state, Instant now) {
        return new AuditTrail(state.dsl(), now);
    }

    /** @param action the command's name, such as {@code approve} */
    public void add(Actor actor, String action, InstanceKey instance) {
        add(actor, action, instance.task(), Optional.of(instance));
    }

    /** @param subject a task, or the arguments of a request */
    public void add(Actor actor, String action, String subject) {
        add(actor, action, subject, Optional.empty());
    }

    /** A run of one task is entered under its instance, and anything else under its arguments. */
    public void addRequest(Actor actor, Request request) {
        if (request.only().size() == 1) {
            add(actor, "rerun", request.only().get(0));
        } else if (!request.only().isEmpty()) {
            add(actor, "rerun", instancesOf(request));
        } else if (request.kind() == Request.Kind.RUN && request.tasks().size() == 1) {
            LocalTime slot = request.at().orElse(InstanceKey.WHOLE_DAY);
            add(actor, "rerun", new InstanceKey(request.tasks().get(0), request.from(), slot));
        } else {
            List<String> words = request.arguments();
            add(actor, words.get(0), String.join(" ", words.subList(1, words.size())));
        }
    }

    public void addCancel(Actor actor, Request request) {
        add(
                actor,
                "cancel",
                request.only().isEmpty() ? String.join(" ", request.arguments()) : "rerun " + instancesOf(request));
    }

    /** There may be thousands, and the request itself keeps them all. */
    private static String instancesOf(Request request) {
        return Wording.count(request.only().size(), "instance") + ": " + Wording.list(request.only(), MOST_NAMED);
    }

    /** Removes at most so many old entries, and returns how many. */
    public int forget(Instant before, int most) {
        return db.deleteFrom(AUDIT_ENTRY)
                .where(AUDIT_ENTRY.ACTED_AT.lt(before))
                .limit(most)
                .execute();
    }

    private void add(Actor actor, String action, String subject, Optional<InstanceKey> instance) {
        db.insertInto(AUDIT_ENTRY)
                .set(AUDIT_ENTRY.ACTED_AT, now)
                .set(AUDIT_ENTRY.ACTOR, actor.name())
                .set(AUDIT_ENTRY.REASON, actor.reason())
                .set(AUDIT_ENTRY.ACTION, action)
                .set(AUDIT_ENTRY.TASK, subject)
                .set(AUDIT_ENTRY.BIZDATE, instance.map(InstanceKey::bizdate).orElse(null))
                .set(AUDIT_ENTRY.SLOT, instance.map(InstanceKey::slot).orElse(null))
                .execute();
    }
}
