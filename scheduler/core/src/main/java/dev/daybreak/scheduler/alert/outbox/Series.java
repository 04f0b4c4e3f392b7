package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import com.google.common.collect.Iterables;
import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Acknowledgement;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertBuilder;
import dev.daybreak.scheduler.alert.Sequels;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * An alert that was sent (the lead), with the later alerts of the same task and causes that were only counted (its
 * repeats). An hourly task that fails all night thus alerts once and not every hour. Each member keeps its own
 * incident, so it is resolved by itself, but reminders, acknowledgement and escalation apply to the lead alone. Most
 * series have no repeats.
 */
record Series(DSLContext tx, AlertRecord lead) {
    /** How long an alert takes in repeats. A trouble that goes on then alerts anew. */
    static final Duration SPAN = Duration.ofHours(24);

    private static final int MOST_NAMED = 6;

    /** Returns the series to which a row belongs, as its lead, a repeat or a follow-up. */
    static Series around(DSLContext tx, AlertRecord row) {
        long id = leadOf(row);
        return new Series(tx, id == row.getId() ? row : tx.fetchSingle(ALERT, ALERT.ID.eq(id)));
    }

    static long leadOf(AlertRecord row) {
        return row.getRepeatOf() != null
                ? row.getRepeatOf()
                : Objects.requireNonNullElse(row.getSequelOf(), row.getId());
    }

    /**
     * The series that a new alert repeats, if any. A task with one instance a day repeats nothing, so each of its days
     * and reruns alerts. A backfill has its summary instead.
     */
    static Optional<Series> repeatedBy(DSLContext tx, Alert alert, Instant now) {
        LocalDate bizdate = alert.bizdate();
        if (bizdate == null || alert.causes().isEmpty() || alert.batch() != null) {
            return Optional.empty();
        }
        // An alert about a rerun of last month must not hide that today is failing too.
        Condition recent = ALERT.CREATED_AT
                .gt(now.minus(SPAN))
                .and(ALERT.BIZDATE.between(bizdate.minusDays(1), bizdate.plusDays(1)));
        return tx
                .selectFrom(ALERT)
                .where(ALERT.TASK.eq(alert.task()), ALERT.KIND.eq(alert.kind().name()), ALERT.CAUSES.isNotNull())
                .and(ALERT.CAUSES.contains(alert.causes().toArray(String[]::new)))
                .and(recent.or(ALERT.SNOOZED_UNTIL.gt(now)))
                .orderBy(ALERT.ID.desc())
                .fetch()
                .stream()
                .map(lead -> new Series(tx, lead))
                .filter(series -> series.has(ALERT.CLOSED_AT.isNull()))
                .filter(series ->
                        !InstanceKey.WHOLE_DAY.equals(alert.slot()) || series.has(ALERT.SLOT.ne(InstanceKey.WHOLE_DAY)))
                .findFirst();
    }

    long id() {
        return lead.getId();
    }

    /** Whether any member's incident is unresolved. A summary is open while any alert that it reports is. */
    boolean isOpen() {
        return tx.fetchExists(
                ALERT, members().or(ALERT.SUMMARY_ID.eq(id())), ALERT.INCIDENT.isNotNull(), ALERT.CLOSED_AT.isNull());
    }

    boolean has(Condition member) {
        return tx.fetchExists(ALERT, members(), member);
    }

    /** The first alert that still applies, so that a sequel's evidence and commands are not those of a mended hour. */
    Alert current() {
        return contentOf(tx.selectFrom(ALERT)
                .where(members(), ALERT.CLOSED_AT.isNull())
                .orderBy(ALERT.ID)
                .limit(1)
                .fetchOptional()
                .orElse(lead));
    }

    Sequels sequels() {
        return new Sequels(current());
    }

    List<String> escalatedTo() {
        return List.of(lead.getEscalatedTo());
    }

    int instances() {
        return titles(DSL.noCondition()).size();
    }

    /**
     * Returns the newest unresolved repeat that came after the last message. Empty if no message has been sent yet,
     * since the first one will count the repeats.
     */
    Optional<Long> uncounted() {
        Instant told = tx.select(DSL.max(ALERT_DELIVERY.SENT_AT))
                .from(ALERT_DELIVERY)
                .join(ALERT)
                .on(ALERT.ID.eq(ALERT_DELIVERY.ALERT_ID))
                .where(ALERT.ID.eq(id()).or(ALERT.SEQUEL_OF.eq(id())))
                .fetchSingle()
                .value1();
        return told == null
                ? Optional.empty()
                : Optional.ofNullable(tx.select(DSL.max(ALERT.ID))
                        .from(ALERT)
                        .where(ALERT.REPEAT_OF.eq(id()), ALERT.CLOSED_AT.isNull(), ALERT.CREATED_AT.gt(told))
                        .fetchSingle()
                        .value1());
    }

    /** The lead or a sequel as it goes out now: with the ID, the instances so far, and how to acknowledge it. */
    Alert forSending(AlertRecord row) {
        boolean isLead = row.getId() == id();
        Alert alert = isLead ? current() : contentOf(row);
        List<String> instances = titles(DSL.noCondition());
        String count = Wording.count(instances.size(), "instance");
        AlertBuilder message = alert.numbered(id(), alert.title() + (instances.size() > 1 ? " (" + count + ")" : ""));
        if (instances.size() > 1) {
            message.fact("Stands for", count + ", from " + instances.get(0) + " to " + Iterables.getLast(instances));
            List<String> left = titles(ALERT.CLOSED_AT.isNull());
            if (!left.isEmpty() && left.size() < instances.size()) {
                message.fact("Not mended", Wording.list(left, MOST_NAMED));
            }
        } else if (isLead && lead.getCauses() != null && !InstanceKey.WHOLE_DAY.equals(lead.getSlot())) {
            message.fact("Repeats", "are counted under this alert for " + Wording.duration(SPAN) + ", and not sent");
        }
        if (lead.getAcknowledgedAt() == null && isOpen()) {
            message.command(Alert.Command.acknowledging(id()));
        }
        return message.build();
    }

    static Optional<Acknowledgement> acknowledgementOf(AlertRecord row) {
        return Optional.ofNullable(row.getAcknowledgedAt())
                .map(at -> new Acknowledgement(
                        row.getAcknowledgedBy(),
                        row.getAcknowledgedReason(),
                        at,
                        Optional.ofNullable(row.getSnoozedUntil())));
    }

    static Alert contentOf(AlertRecord row) {
        return StoredJson.read(row.getContent(), Alert.class);
    }

    /** One for each instance, in order. */
    private List<String> titles(Condition which) {
        return tx.select(DSL.max(ALERT.TITLE))
                .from(ALERT)
                .where(members(), which)
                .groupBy(ALERT.BIZDATE, ALERT.SLOT)
                .orderBy(ALERT.BIZDATE, ALERT.SLOT)
                .fetch(row -> row.value1());
    }

    private Condition members() {
        return ALERT.ID.eq(id()).or(ALERT.REPEAT_OF.eq(id()));
    }
}
