package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Turns each new alert into one pending delivery for each channel, with its recipients and its earliest time. Warnings
 * wait for the end of quiet hours, and are withdrawn if a rerun makes them moot meanwhile. Any number of processes may
 * route at once.
 */
public record Router(StateDatabase state, ProjectConfig config, List<Channel> channels, Clock clock) {
    /** A backfill that runs for hours, or whose process was killed, must not keep its failures to itself. */
    private static final Duration LONGEST_BATCH_WAIT = Duration.ofMinutes(30);

    /** Long enough for all servers to have loaded the same configuration. */
    private static final Duration UNKNOWN_CHANNEL_WAIT = Duration.ofHours(1);

    /** Gives every new alert one delivery for each channel, and takes back those that are no longer needed. */
    public void route() {
        state.dsl().transaction(transaction -> {
            DSLContext tx = transaction.dsl();
            for (AlertRecord row : tx.selectFrom(ALERT)
                    .where(ALERT.ROUTED_AT.isNull(), ALERT.BATCH.isNull())
                    .orderBy(ALERT.ID)
                    .forNoKeyUpdate()
                    .fetch()) {
                Instant now = clock.instant();
                addDeliveries(tx, row.getId(), Series.contentOf(row), now);
                tx.update(ALERT)
                        .set(ALERT.ROUTED_AT, now)
                        .where(ALERT.ID.eq(row.getId()))
                        .execute();
            }
        });
        withdrawMoot();
    }

    private void addDeliveries(DSLContext tx, long id, Alert alert, Instant now) {
        Instant start = alert.onlyWarns() ? endOfQuietHours(now) : now;
        for (Channel channel : channels) {
            tx.insertInto(ALERT_DELIVERY)
                    .set(ALERT_DELIVERY.ALERT_ID, id)
                    .set(ALERT_DELIVERY.CHANNEL, channel.name())
                    .set(ALERT_DELIVERY.RECIPIENTS, channel.recipients(alert).toArray(String[]::new))
                    .set(ALERT_DELIVERY.STATE, DeliveryState.PENDING.name())
                    .set(ALERT_DELIVERY.NOT_BEFORE, start)
                    .set(ALERT_DELIVERY.RETRY_AT, start)
                    .execute();
        }
    }

    /** Returns the end of the quiet hours in which a time lies, or the time itself if it lies outside them. */
    private Instant endOfQuietHours(Instant time) {
        ZonedDateTime now = time.atZone(config.timezone());
        return config.alerts()
                .quietHours()
                .filter(quiet -> quiet.contains(now.toLocalTime()))
                .map(quiet -> now.plusDays(quiet.to().isAfter(now.toLocalTime()) ? 0 : 1)
                        .with(quiet.to()))
                .orElse(now)
                .toInstant();
    }

    /** A deferred message is moot once every instance that it is about has been mended, or has published again. */
    private void withdrawMoot() {
        var member = ALERT.as("member");
        var lead = DSL.coalesce(ALERT.SEQUEL_OF, ALERT.ID);
        state.dsl()
                .update(ALERT_DELIVERY)
                .set(ALERT_DELIVERY.STATE, DeliveryState.WITHDRAWN.name())
                .set(ALERT_DELIVERY.NOTE, "overtaken by a rerun during quiet hours")
                .from(ALERT)
                .where(ALERT.ID.eq(ALERT_DELIVERY.ALERT_ID), AlertQueries.inState(DeliveryState.PENDING))
                .and(ALERT_DELIVERY.ATTEMPTS.eq(0))
                .and(ALERT_DELIVERY.NOT_BEFORE.gt(ALERT.ROUTED_AT))
                .and(ALERT.KIND.in(AlertKind.WARNING.name(), AlertKind.REPEATED.name(), AlertKind.SUMMARY.name()))
                .andNotExists(DSL.selectOne()
                        .from(member)
                        .where(member.ID.eq(lead).or(member.REPEAT_OF.eq(lead)).or(member.SUMMARY_ID.eq(lead)))
                        .and(member.KIND.ne(AlertKind.SUMMARY.name()))
                        .and(member.CLOSED_AT.isNull()))
                .execute();
    }

    public void releaseOldBatches() {
        List<String> batches = state.dsl()
                .selectDistinct(ALERT.BATCH)
                .from(ALERT)
                .where(ALERT.ROUTED_AT.isNull(), ALERT.BATCH.isNotNull())
                .and(ALERT.CREATED_AT.le(clock.instant().minus(LONGEST_BATCH_WAIT)))
                .fetch(ALERT.BATCH);
        for (String batch : batches) {
            new Alerter(state, clock)
                    .together(outbox -> outbox.summarise(batch, "It has not ended. These are its alerts so far."));
        }
    }

    public void abandonRemovedChannels() {
        state.dsl()
                .update(ALERT_DELIVERY)
                .set(ALERT_DELIVERY.STATE, DeliveryState.FAILED.name())
                .set(ALERT_DELIVERY.NOTE, "the channel is no longer in " + ProjectConfig.FILE_NAME)
                .where(AlertQueries.inState(DeliveryState.PENDING))
                .and(ALERT_DELIVERY.CHANNEL.notIn(
                        channels.stream().map(Channel::name).toList()))
                .and(ALERT_DELIVERY.RETRY_AT.le(clock.instant().minus(UNKNOWN_CHANNEL_WAIT)))
                .execute();
    }
}
