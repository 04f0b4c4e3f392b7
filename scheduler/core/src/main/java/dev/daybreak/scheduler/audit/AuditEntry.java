package dev.daybreak.scheduler.audit;

import dev.daybreak.project.calendar.InstanceKey;
import java.time.Instant;
import java.util.Optional;

/**
 * One thing that a person did.
 *
 * @param action the command's name, such as {@code approve}
 * @param instance empty for what concerns the whole task
 */
public record AuditEntry(Instant at, Actor actor, String action, String task, Optional<InstanceKey> instance) {}
