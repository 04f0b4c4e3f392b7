package dev.daybreak.scheduler.alert;

import java.time.Instant;
import java.util.Optional;

/**
 * A person's statement that they are dealing with an alert, which stops its reminders and escalation.
 *
 * @param reason may be empty
 * @param until when the alert is live again if it is still unresolved; empty for never
 */
public record Acknowledgement(String by, String reason, Instant at, Optional<Instant> until) {}
