package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import com.google.common.collect.Comparators;
import dev.daybreak.migrations.jooq.tables.records.AlertDeliveryRecord;
import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.alert.StoredAlert;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.impl.DSL;

/** Reads the outbox. Each query uses an index or a limit, so its time does not grow with history. */
public record AlertQueries(DSLContext dsl) {
    private static final Condition UNDELIVERED =
            ALERT_DELIVERY.STATE.ne(DSL.inline(DeliveryState.SENT.name())).andNot(inState(DeliveryState.WITHDRAWN));
    private static final Condition IN_TROUBLE =
            UNDELIVERED.and(inState(DeliveryState.FAILED).or(ALERT_DELIVERY.ATTEMPTS.gt(0)));

    /** The newest alerts whose id is below {@code before}, newest first. Repeats count under the alert that stands for them. */
    public List<StoredAlert> recent(long before, int limit) {
        return fetch(ALERT.ID.lt(before).and(ALERT.REPEAT_OF.isNull()), limit);
    }

    /** The newest alerts that told of an instance. One that stands for it, as a backfill's summary does, is among them. */
    public List<StoredAlert> about(InstanceKey instance, int limit) {
        List<Long> sent = dsl.selectDistinct(DSL.coalesce(ALERT.SUMMARY_ID, ALERT.REPEAT_OF, ALERT.ID))
                .from(ALERT)
                .where(ALERT.TASK.eq(instance.task()), ALERT.BIZDATE.eq(instance.bizdate()))
                .and(ALERT.SLOT.eq(instance.slot()))
                .and(ALERT.SEQUEL_OF.isNull())
                .fetch(Record1::value1);
        return sent.isEmpty() ? List.of() : fetch(ALERT.ID.in(sent), limit);
    }

    /** Those of some summaries that have a part which is not resolved, and so can be acknowledged. */
    public Set<Long> openSummaries(List<Long> ids) {
        return dsl.selectDistinct(ALERT.SUMMARY_ID)
                .from(ALERT)
                .where(ALERT.SUMMARY_ID.in(ids), ALERT.INCIDENT.isNotNull(), ALERT.CLOSED_AT.isNull())
                .fetchSet(ALERT.SUMMARY_ID);
    }

    public Optional<StoredAlert> find(long id) {
        return fetch(ALERT.ID.eq(id), 1).stream().findFirst();
    }

    /** The same, of those that some channel has yet to deliver or has given up on. */
    public List<StoredAlert> undelivered(long before, int limit) {
        var ids = DSL.select(ALERT_DELIVERY.ALERT_ID)
                .from(ALERT_DELIVERY)
                .where(UNDELIVERED)
                .union(DSL.select(ALERT.ID).from(ALERT).where(ALERT.ROUTED_AT.isNull()));
        return fetch(ALERT.ID.lt(before).and(ALERT.ID.in(ids)), limit);
    }

    /** How many alerts a channel has failed to deliver so far. */
    public int countInTrouble() {
        return dsl.fetchCount(
                DSL.selectDistinct(ALERT_DELIVERY.ALERT_ID).from(ALERT_DELIVERY).where(IN_TROUBLE));
    }

    /** A line for each channel and reason that has kept alerts from being delivered since the given time. */
    public List<String> troubleSince(Instant time) {
        return dsl.select(ALERT_DELIVERY.CHANNEL, ALERT_DELIVERY.NOTE, DSL.count())
                .from(ALERT_DELIVERY)
                .where(IN_TROUBLE, ALERT_DELIVERY.RETRY_AT.ge(time))
                .groupBy(ALERT_DELIVERY.CHANNEL, ALERT_DELIVERY.NOTE)
                .orderBy(ALERT_DELIVERY.CHANNEL, ALERT_DELIVERY.NOTE)
                .fetch(row -> row.value3() + (row.value3() == 1 ? " alert" : " alerts") + " not delivered by "
                        + row.value1() + ": " + row.value2());
    }

    /** The incidents that are not resolved, of those whose names start in a certain way. */
    public Set<String> openIncidents(String prefix) {
        return dsl.selectDistinct(ALERT.INCIDENT)
                .from(ALERT)
                .where(ALERT.INCIDENT.startsWith(prefix), ALERT.CLOSED_AT.isNull())
                .fetchSet(ALERT.INCIDENT);
    }

    /** Whether the alert with this key was raised, and then resolved before the given time. */
    public boolean wasResolvedBefore(String key, Instant time) {
        return dsl.fetchExists(ALERT, ALERT.DEDUP_KEY.eq(key), ALERT.CLOSED_AT.lt(time));
    }

    /** The value is inlined, since PostgreSQL uses a partial index only for a value that it sees when planning. */
    static Condition inState(DeliveryState state) {
        return ALERT_DELIVERY.STATE.eq(DSL.inline(state.name()));
    }

    private List<StoredAlert> fetch(Condition which, int limit) {
        List<AlertRecord> rows = dsl.selectFrom(ALERT)
                .where(which)
                .orderBy(ALERT.ID.desc())
                .limit(limit)
                .fetch();
        List<Long> ids = rows.stream().map(AlertRecord::getId).toList();
        Map<Long, Integer> instances = instancesOf(ids, DSL.noCondition());
        Map<Long, Integer> unresolved =
                instancesOf(ids, ALERT.INCIDENT.isNotNull().and(ALERT.CLOSED_AT.isNull()));
        Map<Long, List<StoredAlert.Delivery>> deliveries = dsl.selectFrom(ALERT_DELIVERY)
                .where(ALERT_DELIVERY.ALERT_ID.in(ids))
                .orderBy(ALERT_DELIVERY.CHANNEL)
                .fetchGroups(ALERT_DELIVERY.ALERT_ID, AlertQueries::deliveryOf);
        return rows.stream()
                .map(row -> new StoredAlert(
                        row.getId(),
                        row.getCreatedAt(),
                        StoredJson.read(row.getContent(), Alert.class),
                        instances.getOrDefault(row.getId(), 1),
                        unresolved.getOrDefault(row.getId(), 0),
                        Series.acknowledgementOf(row),
                        Optional.ofNullable(row.getEscalatedAt()),
                        row.getSummaryId(),
                        deliveries.getOrDefault(row.getId(), List.of())))
                .toList();
    }

    /** Counts an instance once, however often it has gone wrong. */
    private Map<Long, Integer> instancesOf(List<Long> leads, Condition which) {
        var members = DSL.selectDistinct(
                        DSL.coalesce(ALERT.REPEAT_OF, ALERT.ID).as(ALERT.ID), ALERT.BIZDATE, ALERT.SLOT)
                .from(ALERT)
                .where(ALERT.ID.in(leads).or(ALERT.REPEAT_OF.in(leads)), which);
        return dsl.fetch(members).stream().collect(Collectors.toMap(row -> row.value1(), row -> 1, Integer::sum));
    }

    private static StoredAlert.Delivery deliveryOf(AlertDeliveryRecord row) {
        return new StoredAlert.Delivery(
                row.getChannel(),
                List.of(row.getRecipients()),
                DeliveryState.valueOf(row.getState()),
                row.getAttempts(),
                Objects.requireNonNullElse(row.getSentAt(), Comparators.max(row.getNotBefore(), row.getRetryAt())),
                row.getNote());
    }
}
