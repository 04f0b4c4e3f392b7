package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Queues alerts inside the caller's transaction, so that an alert exists exactly when its cause was committed. */
public final class Outbox {
    /** Notified whenever there is something new to deliver. */
    public static final String NOTIFICATIONS = "daybreak_alerts";

    private static final int MAX_PARTS = 50;

    private final DSLContext tx;
    private final Clock clock;

    public Outbox(DSLContext tx, Clock clock) {
        this.tx = tx;
        this.clock = clock;
    }

    /** Queues the alert, unless one with its key was queued before. */
    public void add(Alert alert) {
        insert(alert).ifPresent(id -> {
            if (alert.incident() != null && alert.kind().needsAction()) {
                stopReminders(isOpen(alert.incident()).and(ALERT.ID.ne(id)));
            }
        });
    }

    /** Ends an incident. If anybody was alerted to it they are told how it ended; otherwise nothing happens. */
    public void resolve(String incident, String how) {
        resolve(incident, how, () -> null);
    }

    /** The same, with the recovery joining a {@link AlertBuilder#batch batch}, which is asked for only if there is one. */
    public void resolve(String incident, String how, Supplier<@Nullable String> batch) {
        tx
                .update(ALERT)
                .set(ALERT.CLOSED_AT, clock.instant())
                .setNull(ALERT.REMINDED_AT)
                .where(isOpen(incident))
                .returning()
                .fetch()
                .stream()
                .max(Comparator.comparing(AlertRecord::getId))
                .map(row -> StoredJson.read(row.getContent(), Alert.class))
                .ifPresent(cause -> insert(cause.recovery(how, batch.get())));
    }

    /** Stops the reminders about a task's open incidents, as pausing it should. */
    public void silence(String task) {
        stopReminders(ALERT.TASK.eq(task));
    }

    /**
     * Releases what a batch has held back: nothing if it is empty, a lone alert as it is, several as one summary.
     *
     * @param outcome how the batch ended, in a sentence
     */
    public void summarise(String batch, String outcome) {
        List<AlertRecord> held = tx.selectFrom(ALERT)
                .where(ALERT.ROUTED_AT.isNull(), ALERT.BATCH.eq(batch))
                .orderBy(ALERT.BIZDATE, ALERT.ID)
                .forUpdate()
                .fetch();
        Condition isHeld = ALERT.ID.in(held.stream().map(AlertRecord::getId).toList());
        if (held.size() == 1) {
            tx.update(ALERT).setNull(ALERT.BATCH).where(isHeld).execute();
            StateDatabase.notify(tx, NOTIFICATIONS, "");
        } else if (held.size() > 1) {
            List<Alert> alerts = held.stream()
                    .map(row -> StoredJson.read(row.getContent(), Alert.class))
                    .toList();
            tx.update(ALERT)
                    .set(
                            ALERT.SUMMARY_ID,
                            insert(summaryOf(batch, outcome, alerts)).orElseThrow())
                    .set(ALERT.ROUTED_AT, clock.instant())
                    .where(isHeld)
                    .execute();
        }
    }

    /** Queues again what was refused or given up on, and returns how many deliveries that is. */
    public int retryFailed() {
        StateDatabase.notify(tx, NOTIFICATIONS, "");
        return tx.update(ALERT_DELIVERY)
                .set(ALERT_DELIVERY.STATE, DeliveryState.PENDING.name())
                .set(ALERT_DELIVERY.NOT_BEFORE, clock.instant())
                .set(ALERT_DELIVERY.RETRY_AT, clock.instant())
                .where(AlertQueries.inState(DeliveryState.FAILED))
                .execute();
    }

    /** Removes at most so many old alerts, of those that nothing is still to be done about. Returns how many. */
    public int forget(Instant before, int most) {
        return tx.deleteFrom(ALERT)
                .where(ALERT.CREATED_AT.lt(before), ALERT.ROUTED_AT.isNotNull(), ALERT.REMINDED_AT.isNull())
                .andNotExists(DSL.selectOne()
                        .from(ALERT_DELIVERY)
                        .where(ALERT_DELIVERY.ALERT_ID.eq(ALERT.ID), AlertQueries.inState(DeliveryState.PENDING)))
                .limit(most)
                .execute();
    }

    private static Alert summaryOf(String batch, String outcome, List<Alert> alerts) {
        String key = batch + " summary from " + alerts.get(0).key();
        AlertBuilder summary = Alert.of(AlertKind.SUMMARY, key, batch + " (" + Alert.tally(alerts) + ")")
                .summary(outcome)
                .page("/backfills")
                .owners(alerts.stream().flatMap(each -> each.owners().stream()).toList())
                .parts(alerts.stream()
                        .sorted(Comparator.comparing(Alert::needsAction).reversed())
                        .limit(MAX_PARTS)
                        .toList());
        if (alerts.size() > MAX_PARTS) {
            summary.fact("Shown", MAX_PARTS + " of " + alerts.size() + " alerts")
                    .command("List them all", "alerts", "--limit", Integer.toString(alerts.size() + 1));
        }
        return summary.build();
    }

    private Optional<Long> insert(Alert alert) {
        Instant now = clock.instant();
        boolean opens = alert.kind().needsAction() && alert.incident() != null;
        Optional<Long> id = tx.insertInto(ALERT)
                .set(ALERT.DEDUP_KEY, alert.key())
                .set(ALERT.KIND, alert.kind().name())
                .set(ALERT.TITLE, alert.title())
                .set(ALERT.TASK, alert.task())
                .set(ALERT.BIZDATE, alert.bizdate())
                .set(ALERT.CONTENT, StoredJson.jsonb(alert))
                .set(ALERT.CREATED_AT, now)
                .set(ALERT.INCIDENT, opens ? alert.incident() : null)
                .set(ALERT.REMINDED_AT, opens && alert.batch() == null ? now : null)
                .set(ALERT.BATCH, alert.batch())
                .onConflict(ALERT.DEDUP_KEY)
                .doNothing()
                .returningResult(ALERT.ID)
                .fetchOptional(ALERT.ID);
        if (id.isPresent() && alert.batch() == null) {
            StateDatabase.notify(tx, NOTIFICATIONS, "");
        }
        return id;
    }

    private static Condition isOpen(String incident) {
        return ALERT.INCIDENT.eq(incident).and(ALERT.CLOSED_AT.isNull());
    }

    private void stopReminders(Condition which) {
        tx.update(ALERT)
                .setNull(ALERT.REMINDED_AT)
                .where(ALERT.REMINDED_AT.isNotNull(), which)
                .execute();
    }
}
