package dev.daybreak.app.web.api;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.audit.AuditEntry;
import java.time.Instant;

/** One thing that a person did. {@code subject} is an instance, a task or a request's arguments. */
public record AuditJson(Instant at, String actor, String action, String subject, String reason) {

    static AuditJson of(AuditEntry entry) {
        String subject = entry.instance().map(InstanceKey::toString).orElse(entry.task());
        return new AuditJson(
                entry.at(),
                entry.actor().name(),
                entry.action(),
                subject,
                entry.actor().reason());
    }
}
