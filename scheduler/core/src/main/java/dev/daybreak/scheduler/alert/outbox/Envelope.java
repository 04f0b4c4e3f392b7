package dev.daybreak.scheduler.alert.outbox;

import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/** One message: an alert on its own, or a digest of several that have the same recipients. */
record Envelope(List<UndeliveredAlert> contents) {
    private static final int MAX_SEPARATE_WHEN_FRESH = 10;
    private static final int MAX_SEPARATE_WHEN_LATE = 3;
    private static final int MAX_IN_DIGEST = 50;
    private static final Duration LATE_AFTER = Duration.ofMinutes(5);

    /**
     * Chooses the message that carries the oldest waiting alert.
     *
     * @param allowance how many more messages the channel takes at the moment
     */
    static Envelope next(List<UndeliveredAlert> waiting, int allowance, Instant now) {
        UndeliveredAlert oldest = waiting.get(0);
        List<UndeliveredAlert> fellows = waiting.stream()
                .filter(each -> each.recipients().equals(oldest.recipients()))
                .limit(MAX_IN_DIGEST)
                .toList();
        boolean late = oldest.attempts() > 0 || oldest.raisedAt().isBefore(now.minus(LATE_AFTER));
        int separate = Math.min(allowance, late ? MAX_SEPARATE_WHEN_LATE : MAX_SEPARATE_WHEN_FRESH);
        return new Envelope(fellows.size() > separate ? fellows : List.of(oldest));
    }

    Envelope map(UnaryOperator<UndeliveredAlert> change) {
        return new Envelope(contents.stream().map(change).toList());
    }

    Alert message() {
        List<Alert> alerts = contents.stream().map(UndeliveredAlert::alert).toList();
        if (alerts.size() == 1) {
            return alerts.get(0);
        }
        String key = "digest of " + alerts.size() + " from " + alerts.get(0).key();
        return Alert.of(AlertKind.DIGEST, key, alerts.size() + " alerts (" + Alert.tally(alerts) + ")")
                .summary("These alerts piled up, and come together, oldest first.")
                .page("/alerts")
                .parts(alerts)
                .build();
    }

    List<Long> alertIds() {
        return contents.stream().map(UndeliveredAlert::id).toList();
    }

    List<String> recipients() {
        return contents.get(0).recipients();
    }

    int attempts() {
        return contents.get(0).attempts();
    }
}
