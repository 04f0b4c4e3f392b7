package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Acknowledgement;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.audit.AuditTrail;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;

/** Records that a person is dealing with an alert, for good or as a snooze. It works from any process. */
public record Acknowledger(StateDatabase state, Clock clock) {

    /**
     * Ends an alert's reminders and escalation, and tells those who got it. Doing so again replaces the name and the
     * snooze. Returns the alert that was taken, or nothing if the id is unknown.
     *
     * @param id may also be that of a reminder, or of an alert that a newer one has taken over from
     * @param snooze how soon the alert is live again if it stays unresolved; empty for never
     * @throws RefusedException if the alert is resolved, or never needed anybody
     */
    public Optional<StoredAlert> acknowledge(long id, Actor actor, Optional<Duration> snooze) {
        return state.dsl().transactionResult(transaction -> {
            DSLContext tx = transaction.dsl();
            return tx.fetchOptional(ALERT, ALERT.ID.eq(id)).flatMap(row -> {
                Series series = lock(tx, newest(Series.around(tx, row)));
                requireOpen(id, series);
                Instant now = clock.instant();
                var taken = new Acknowledgement(actor.name(), actor.reason(), now, snooze.map(now::plus));
                if (!changesNothing(series, taken)) {
                    take(series, taken);
                    audit(series, actor, snooze);
                }
                return new AlertQueries(tx).find(series.id());
            });
        });
    }

    /**
     * Returns the id of the series to acknowledge. Somebody may name an instance's first alert after its rerun has
     * failed too. They mean the trouble and not that message, so the incident's newest alert is taken.
     */
    private static long newest(Series series) {
        String incident = series.lead().getIncident();
        if (incident == null
                || !series.isOpen()
                || series.has(ALERT.CLOSED_AT.isNull().and(ALERT.INCIDENT.ne(incident)))) {
            return series.id();
        }
        return series.tx()
                .selectFrom(ALERT)
                .where(Outbox.isOpen(incident))
                .orderBy(ALERT.ID.desc())
                .limit(1)
                .fetchOptional()
                .map(Series::leadOf)
                .orElse(series.id());
    }

    private static Series lock(DSLContext tx, long id) {
        return new Series(
                tx, tx.selectFrom(ALERT).where(ALERT.ID.eq(id)).forNoKeyUpdate().fetchSingle());
    }

    private static void requireOpen(long id, Series series) {
        if (!series.isOpen()) {
            Alert alert = series.current();
            boolean wasOpen =
                    series.lead().getIncident() != null || (!alert.parts().isEmpty() && alert.needsAction());
            throw new RefusedException("alert " + id + " (" + alert.headline() + ") "
                    + (wasOpen ? "is resolved already" : "has no reminders and does not escalate")
                    + ", so there is nothing to acknowledge");
        }
    }

    /** A program that sends its request twice must not tell everybody twice. */
    private static boolean changesNothing(Series series, Acknowledgement taken) {
        return Series.acknowledgementOf(series.lead())
                .filter(earlier -> earlier.by().equals(taken.by())
                        && earlier.reason().equals(taken.reason())
                        && earlier.until().equals(taken.until()))
                .isPresent();
    }

    private void take(Series series, Acknowledgement taken) {
        series.tx()
                .update(ALERT)
                .set(ALERT.ACKNOWLEDGED_AT, taken.at())
                .set(ALERT.ACKNOWLEDGED_BY, taken.by())
                .set(ALERT.ACKNOWLEDGED_REASON, taken.reason())
                .set(ALERT.SNOOZED_UNTIL, taken.until().orElse(null))
                .setNull(ALERT.REMINDED_AT)
                .setNull(ALERT.UNATTENDED_SINCE)
                .where(ALERT.ID.eq(series.id()))
                .execute();
        new Outbox(series.tx(), clock).follow(series, series.sequels().acknowledged(taken, series.escalatedTo()));
    }

    private void audit(Series series, Actor actor, Optional<Duration> snooze) {
        String what = "alert " + series.id()
                + snooze.map(time -> " for " + Wording.duration(time)).orElse("");
        var entry = new Actor(actor.name(), actor.reason().isEmpty() ? what : what + ": " + actor.reason());
        var trail = new AuditTrail(series.tx(), clock.instant());
        AlertRecord lead = series.lead();
        if (lead.getSlot() == null) {
            trail.add(entry, "ack", lead.getTitle());
        } else {
            trail.add(entry, "ack", new InstanceKey(lead.getTask(), lead.getBizdate(), lead.getSlot()));
        }
    }
}
