package dev.daybreak.scheduler.alert.outbox;

import dev.daybreak.scheduler.alert.Alert;
import java.time.Instant;
import java.util.List;

/** An alert that one channel has yet to deliver. */
record UndeliveredAlert(long id, Alert alert, Instant raisedAt, List<String> recipients, int attempts) {}
