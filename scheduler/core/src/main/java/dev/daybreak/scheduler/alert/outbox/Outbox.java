package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import com.google.common.collect.Iterables;
import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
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

    /** Queues the alert, unless one with its key was queued before. One that repeats another is only counted. */
    public void add(Alert alert) {
        AlertRecord row = rowOf(alert);
        Optional<Series> repeated = Series.repeatedBy(tx, alert, clock.instant());
        if (repeated.isPresent()) {
            row.set(ALERT.REPEAT_OF, repeated.get().id());
            row.set(ALERT.ROUTED_AT, clock.instant());
        } else if (alert.batch() == null) {
            row.set(
                    ALERT.CAUSES,
                    alert.causes().isEmpty() ? null : alert.causes().toArray(String[]::new));
            row.set(ALERT.REMINDED_AT, row.getIncident() == null ? null : clock.instant());
            row.set(ALERT.UNATTENDED_SINCE, row.getRemindedAt());
        }
        insert(row).ifPresent(id -> {
            repeated.ifPresent(this::oweCount);
            if (row.getIncident() != null) {
                supersede(row.getIncident(), repeated.map(Series::id).orElse(id));
            }
        });
    }

    private void oweCount(Series series) {
        tx.update(ALERT)
                .set(ALERT.COUNT_DUE_AT, series.lead().getCreatedAt().plus(Series.SPAN))
                .where(ALERT.ID.eq(series.id()), ALERT.COUNT_DUE_AT.isNull())
                .execute();
    }

    /**
     * The newest alert of an incident takes over from the earlier ones, apart from those that stand for other instances
     * too. It inherits their wait, or an instance that keeps failing anew would never escalate.
     */
    private void supersede(String incident, long successor) {
        var repeat = ALERT.as("repeat");
        Condition superseded = isOpen(incident)
                .and(ALERT.ID.ne(successor))
                .andNotExists(DSL.selectOne()
                        .from(repeat)
                        .where(repeat.REPEAT_OF.eq(ALERT.ID), repeat.CLOSED_AT.isNull(), repeat.INCIDENT.ne(incident)));
        Instant since = tx.select(DSL.min(ALERT.UNATTENDED_SINCE))
                .from(ALERT)
                .where(superseded)
                .fetchSingle()
                .value1();
        stopChasing(superseded);
        if (since != null) {
            tx.update(ALERT)
                    .set(ALERT.UNATTENDED_SINCE, since)
                    .where(ALERT.ID.eq(successor), ALERT.UNATTENDED_SINCE.gt(since))
                    .execute();
        }
    }

    /** Ends an incident. If anybody was alerted to it they are told how it ended; otherwise nothing happens. */
    public void resolve(String incident, String how) {
        resolve(incident, how, () -> null);
    }

    /** The same, with the recovery joining a {@link AlertBuilder#batch batch}, which is asked for only if there is one. */
    public void resolve(String incident, String how, Supplier<@Nullable String> batch) {
        List<AlertRecord> closed = tx.update(ALERT)
                .set(ALERT.CLOSED_AT, clock.instant())
                .where(isOpen(incident))
                .returning()
                .fetch();
        if (closed.isEmpty()) {
            return;
        }
        List<Series> ended = tx
                .selectFrom(ALERT)
                .where(ALERT.ID.in(closed.stream().map(Series::leadOf).toList()))
                .orderBy(ALERT.ID)
                .forNoKeyUpdate()
                .fetch(lead -> new Series(tx, lead))
                .stream()
                .filter(series -> !series.isOpen())
                .toList();
        stopChasing(ALERT.ID.in(ended.stream().map(Series::id).toList()));
        List<String> escalatedTo =
                ended.stream().flatMap(series -> series.escalatedTo().stream()).toList();
        for (Series series : worthTelling(ended)) {
            int instances = series.instances();
            String words = instances == 1
                    ? how
                    : "All " + Wording.count(instances, "instance") + " are mended. The last was "
                            + closed.get(0).getTitle() + ": " + how;
            follow(series, series.sequels().recovery(words, escalatedTo, batch.get()));
        }
    }

    /** An instance that has alerted several times recovers once. */
    private static List<Series> worthTelling(List<Series> ended) {
        List<Series> wide =
                ended.stream().filter(series -> series.instances() > 1).toList();
        return wide.isEmpty() && !ended.isEmpty() ? List.of(Iterables.getLast(ended)) : wide;
    }

    /** The instance has published again, so its warnings are about data that is gone. Those still deferred are not sent. */
    public void outdateWarnings(InstanceKey instance) {
        tx.update(ALERT)
                .set(ALERT.CLOSED_AT, clock.instant())
                .where(ALERT.KIND.eq(DSL.inline(AlertKind.WARNING.name())), ALERT.CLOSED_AT.isNull())
                .and(ALERT.TASK.eq(instance.task()))
                .and(ALERT.BIZDATE.eq(instance.bizdate()))
                .and(ALERT.SLOT.eq(instance.slot()))
                .execute();
    }

    /**
     * The task works again, so its next failure is news even if the reason is an old one. People hear now of the
     * instances that it has left behind, unless they have already.
     */
    public void endRepeats(String task) {
        tx.update(ALERT)
                .setNull(ALERT.CAUSES)
                .set(ALERT.COUNT_DUE_AT, DSL.when(ALERT.COUNT_DUE_AT.isNotNull(), clock.instant()))
                .where(ALERT.TASK.eq(task), ALERT.CAUSES.isNotNull(), ALERT.INCIDENT.isNotNull())
                .execute();
    }

    /**
     * Ends the reminders and the escalation of a task's open incidents, as pausing it should. A silenced alert must not
     * stand for what fails after the pause.
     */
    public void silence(String task) {
        stopChasing(ALERT.TASK.eq(task));
        endRepeats(task);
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
                            insert(rowOf(summaryOf(batch, outcome, alerts))).orElseThrow())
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
                .and(ALERT.UNATTENDED_SINCE.isNull())
                .and(ALERT.COUNT_DUE_AT.isNull())
                .and(ALERT.SNOOZED_UNTIL.isNull())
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

    void follow(Series series, Alert sequel) {
        AlertRecord row = rowOf(sequel);
        row.set(ALERT.SEQUEL_OF, series.id());
        insert(row);
    }

    private AlertRecord rowOf(Alert alert) {
        AlertRecord row = tx.newRecord(ALERT);
        row.set(ALERT.DEDUP_KEY, alert.key());
        row.set(ALERT.KIND, alert.kind().name());
        row.set(ALERT.TITLE, alert.title());
        row.set(ALERT.TASK, alert.task());
        row.set(ALERT.BIZDATE, alert.bizdate());
        row.set(ALERT.SLOT, alert.slot());
        row.set(ALERT.CONTENT, StoredJson.jsonb(alert));
        row.set(ALERT.CREATED_AT, clock.instant());
        row.set(ALERT.INCIDENT, alert.kind().needsAction() ? alert.incident() : null);
        row.set(ALERT.BATCH, alert.batch());
        return row;
    }

    private Optional<Long> insert(AlertRecord row) {
        Optional<Long> id = tx.insertInto(ALERT)
                .set(row)
                .onConflict(ALERT.DEDUP_KEY)
                .doNothing()
                .returningResult(ALERT.ID)
                .fetchOptional(ALERT.ID);
        if (id.isPresent() && row.getBatch() == null && row.getRepeatOf() == null) {
            StateDatabase.notify(tx, NOTIFICATIONS, "");
        }
        return id;
    }

    static Condition isOpen(String incident) {
        return ALERT.INCIDENT.eq(incident).and(ALERT.CLOSED_AT.isNull());
    }

    /** No reminder, escalation or end of a snooze follows these alerts any more. */
    private void stopChasing(Condition which) {
        tx.update(ALERT)
                .setNull(ALERT.REMINDED_AT)
                .setNull(ALERT.UNATTENDED_SINCE)
                .setNull(ALERT.SNOOZED_UNTIL)
                .where(which)
                .and(DSL.or(
                        ALERT.REMINDED_AT.isNotNull(),
                        ALERT.UNATTENDED_SINCE.isNotNull(),
                        ALERT.SNOOZED_UNTIL.isNotNull()))
                .execute();
    }
}
