package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.scheduler.alert.Acknowledgement;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * Follows up unresolved alerts: it ends snoozes, escalates, reminds, and reports how often an alert has repeated. Each
 * follow-up is queued in the transaction that clears its due time, under the lock of the alert's row. So it is raised
 * exactly once, however many servers look and whenever they restart.
 */
public record Chaser(StateDatabase state, AlertConfig config, Set<String> pausedTasks, Clock clock) {
    /**
     * While no escalation is configured, an alert stops waiting for one after this long. Otherwise adding
     * {@code escalate} to the settings would escalate everything that was ever left unresolved.
     */
    private static final Duration WAIT_FOR_A_POLICY = Duration.ofDays(1);

    public void chase() {
        Instant now = clock.instant();
        each(ALERT.SNOOZED_UNTIL.le(now), this::endSnooze);
        Duration patience =
                config.escalation().map(AlertConfig.Escalation::after).orElse(WAIT_FOR_A_POLICY);
        each(ALERT.UNATTENDED_SINCE.le(now.minus(patience)), this::escalate);
        each(ALERT.REMINDED_AT.le(now.minus(config.reminders().every())), this::remind);
        each(ALERT.COUNT_DUE_AT.le(now).and(ALERT.SNOOZED_UNTIL.isNull()), this::count);
    }

    private void endSnooze(Outbox outbox, Series series) {
        AlertRecord lead = series.lead();
        Acknowledgement snooze = Series.acknowledgementOf(lead).orElseThrow();
        lead.set(ALERT.SNOOZED_UNTIL, null);
        if (!needsSomebody(series)) {
            return;
        }
        tell(outbox, series, series.sequels().snoozeEnded(snooze));
        lead.set(ALERT.ACKNOWLEDGED_AT, null);
        lead.set(ALERT.ACKNOWLEDGED_BY, null);
        lead.set(ALERT.ACKNOWLEDGED_REASON, null);
        boolean ofBackfill = lead.getIncident() == null || series.current().batch() != null;
        if (!ofBackfill) {
            lead.set(ALERT.REMINDED_AT, clock.instant());
            lead.set(ALERT.UNATTENDED_SINCE, lead.getEscalatedAt() == null ? clock.instant() : null);
        }
    }

    private void escalate(Outbox outbox, Series series) {
        AlertRecord lead = series.lead();
        Duration unattended = Duration.between(lead.getUnattendedSince(), clock.instant());
        lead.set(ALERT.UNATTENDED_SINCE, null);
        config.escalation().filter(policy -> needsSomebody(series)).ifPresent(policy -> {
            tell(outbox, series, series.sequels().escalation(unattended, policy.to()));
            lead.set(ALERT.ESCALATED_AT, clock.instant());
            lead.set(ALERT.ESCALATED_TO, policy.to().toArray(String[]::new));
            if (lead.getRemindedAt() != null) {
                // Everybody has just heard of it again, so the next reminder counts from now.
                lead.set(ALERT.REMINDED_AT, clock.instant());
            }
        });
    }

    /** Counts from the last reminder, so that a server which was down owes one reminder and not a burst of them. */
    private void remind(Outbox outbox, Series series) {
        AlertRecord lead = series.lead();
        int limit = config.reminders().count();
        int number = lead.getReminders() + 1;
        if (number <= limit) {
            tell(outbox, series, series.sequels().reminder(number, limit));
        }
        lead.set(ALERT.REMINDERS, number);
        lead.set(ALERT.REMINDED_AT, number < limit ? clock.instant() : null);
    }

    private void count(Outbox outbox, Series series) {
        series.lead().set(ALERT.COUNT_DUE_AT, null);
        series.uncounted()
                .ifPresent(newest -> outbox.follow(series, series.sequels().count(newest)));
    }

    /** Queues a follow-up. Every message states the repeats so far, so no separate count is due afterwards. */
    private static void tell(Outbox outbox, Series series, Alert sequel) {
        outbox.follow(series, sequel);
        series.lead().set(ALERT.COUNT_DUE_AT, null);
    }

    /** Pausing silences the alerts that exist. This also covers one that was raised during the pause. */
    private boolean needsSomebody(Series series) {
        String task = series.current().task();
        return series.isOpen() && (task == null || !pausedTasks.contains(task));
    }

    /** Runs a step on each series that is due, and stores what the step has changed in the lead's row. */
    private void each(Condition due, BiConsumer<Outbox, Series> step) {
        state.dsl().transaction(transaction -> {
            DSLContext tx = transaction.dsl();
            for (AlertRecord lead : tx.selectFrom(ALERT)
                    .where(due)
                    .orderBy(ALERT.ID)
                    .forNoKeyUpdate()
                    .skipLocked()
                    .fetch()) {
                step.accept(new Outbox(tx, clock), new Series(tx, lead));
                tx.update(ALERT).set(lead).where(ALERT.ID.eq(lead.getId())).execute();
            }
        });
    }
}
