package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.project.config.AlertConfig;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import org.jooq.DSLContext;

/** Decides what goes out where, and from when. Any number of processes may do so at once. */
public record Router(StateDatabase state, ProjectConfig config, List<Channel> channels, Clock clock) {
    /** A backfill that runs for hours, or whose process was killed, must not keep its failures to itself. */
    private static final Duration LONGEST_BATCH_WAIT = Duration.ofMinutes(30);

    /** Long enough for all servers to have loaded the same configuration. */
    private static final Duration UNKNOWN_CHANNEL_WAIT = Duration.ofHours(1);

    /** Gives every new alert one delivery for each channel. */
    public void route() {
        state.dsl().transaction(transaction -> {
            DSLContext tx = transaction.dsl();
            for (AlertRecord row : tx.selectFrom(ALERT)
                    .where(ALERT.ROUTED_AT.isNull(), ALERT.BATCH.isNull())
                    .orderBy(ALERT.ID)
                    .forUpdate()
                    .fetch()) {
                addDeliveries(tx, row.getId(), StoredJson.read(row.getContent(), Alert.class));
                tx.update(ALERT)
                        .set(ALERT.ROUTED_AT, clock.instant())
                        .where(ALERT.ID.eq(row.getId()))
                        .execute();
            }
        });
    }

    private void addDeliveries(DSLContext tx, long id, Alert alert) {
        Instant start = alert.onlyWarns() ? endOfQuietHours() : clock.instant();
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

    /** Now, outside quiet hours. */
    private Instant endOfQuietHours() {
        ZonedDateTime now = clock.instant().atZone(config.timezone());
        return config.alerts()
                .quietHours()
                .filter(quiet -> quiet.contains(now.toLocalTime()))
                .map(quiet -> now.plusDays(quiet.to().isAfter(now.toLocalTime()) ? 0 : 1)
                        .with(quiet.to()))
                .orElse(now)
                .toInstant();
    }

    /** Counts from the last reminder, so that a server which was down owes one reminder and not a burst of them. */
    public void remind() {
        AlertConfig.Reminders policy = config.alerts().reminders();
        Instant now = clock.instant();
        state.dsl().transaction(transaction -> {
            DSLContext tx = transaction.dsl();
            for (AlertRecord row : tx.selectFrom(ALERT)
                    .where(ALERT.REMINDED_AT.le(now.minus(policy.every())))
                    .orderBy(ALERT.ID)
                    .forUpdate()
                    .skipLocked()
                    .fetch()) {
                int number = row.getReminders() + 1;
                if (number <= policy.count()) {
                    new Outbox(tx, clock)
                            .add(StoredJson.read(row.getContent(), Alert.class).reminder(number, policy.count()));
                }
                tx.update(ALERT)
                        .set(ALERT.REMINDERS, number)
                        .set(ALERT.REMINDED_AT, number < policy.count() ? now : null)
                        .where(ALERT.ID.eq(row.getId()))
                        .execute();
            }
        });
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
