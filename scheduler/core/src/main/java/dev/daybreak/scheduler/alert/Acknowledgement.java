package dev.daybreak.scheduler.alert;

import java.time.Instant;
import java.util.Optional;

/**
 * Somebody has taken an alert on.
 *
 * @param reason may be empty
 * @param until when the alert is live again if it is still unresolved; empty for never
 */
public record Acknowledgement(String by, String reason, Instant at, Optional<Instant> until) {}
