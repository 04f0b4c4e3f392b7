package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

import dev.daybreak.migrations.jooq.tables.records.AlertRecord;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.DeliveryState;
import dev.daybreak.scheduler.alert.channel.Channel;
import dev.daybreak.scheduler.alert.channel.SendResult;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One round of sending on one channel, oldest first. Each message is sent inside a transaction that locks the channel,
 * so only one process sends it; if that process dies before it commits, the next one sends it again.
 */
public final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final int WINDOW = 200;
    private static final Duration FIRST_DELAY = Duration.ofSeconds(5);
    private static final int MAX_DOUBLINGS = 4;
    private static final Duration GIVE_UP_AFTER = Duration.ofDays(7);

    private final DSLContext dsl;
    private final Channel channel;
    private final Clock clock;
    private final Duration patience;
    private final BooleanSupplier stopping;
    private final Set<Long> tried = new HashSet<>();

    /** What a send has yet to store. */
    private @Nullable Consumer<DSLContext> unrecorded;

    /**
     * @param patience how long to wait for a send of another process
     * @param stopping whether to begin no further send
     */
    public Courier(StateDatabase state, Channel channel, Clock clock, Duration patience, BooleanSupplier stopping) {
        this.dsl = state.dsl();
        this.channel = channel;
        this.clock = clock;
        this.patience = patience;
        this.stopping = stopping;
    }

    /** Sends everything pending if something is due: when one message gets through, the channel is back. */
    public void deliverIfDue() {
        if (dsl.fetchExists(ALERT_DELIVERY, isPending(), ALERT_DELIVERY.RETRY_AT.le(clock.instant()))) {
            deliver();
        }
    }

    /**
     * Sends everything pending without waiting out retry delays, until the channel fails or is at its limit.
     *
     * @return false if another process is busy on the channel; that one goes on to whatever else is pending
     */
    public boolean deliver() {
        try {
            boolean more = true;
            while (more && !Thread.currentThread().isInterrupted()) {
                more = dsl.transactionResult(tx -> sendNext(tx.dsl()));
                unrecorded = null;
            }
        } catch (DataAccessException e) {
            if (ChannelLock.wasTaken(e)) {
                return false;
            }
            Consumer<DSLContext> outcome = unrecorded;
            if (outcome == null) {
                throw e;
            }
            // A connection that broke during a long send is no reason to send again.
            dsl.transaction(tx -> outcome.accept(tx.dsl()));
        }
        return true;
    }

    private boolean sendNext(DSLContext tx) {
        ChannelLock lock = ChannelLock.take(tx, channel.name(), patience);
        List<UndeliveredAlert> waiting = waiting(tx);
        int allowance = waiting.isEmpty() ? 0 : allowance(tx);
        if (allowance <= 0 || stopping.getAsBoolean()) {
            return false;
        }
        Envelope envelope = Envelope.next(waiting, allowance, clock.instant()).map(each -> upToDate(tx, each));
        tried.addAll(envelope.alertIds());
        SendResult result = lock.holdDuring(() -> channel.send(envelope.message(), envelope.recipients()));
        unrecorded = another -> record(another, envelope, result);
        record(tx, envelope, result);
        return !(result instanceof SendResult.Unavailable);
    }

    private List<UndeliveredAlert> waiting(DSLContext tx) {
        return tx.select(ALERT.ID, ALERT.CONTENT, ALERT.CREATED_AT, ALERT_DELIVERY.RECIPIENTS, ALERT_DELIVERY.ATTEMPTS)
                .from(ALERT_DELIVERY)
                .join(ALERT)
                .on(ALERT.ID.eq(ALERT_DELIVERY.ALERT_ID))
                .where(isPending(), ALERT.ID.notIn(tried))
                .orderBy(ALERT.ID)
                .limit(WINDOW)
                .fetch(row -> {
                    Alert alert = StoredJson.read(row.value2(), Alert.class);
                    // Somebody may have been added to the settings since an alert found nobody to go to.
                    List<String> to = row.value4().length == 0 ? channel.recipients(alert) : List.of(row.value4());
                    return new UndeliveredAlert(row.value1(), alert, row.value3(), to, row.value5());
                });
    }

    private static UndeliveredAlert upToDate(DSLContext tx, UndeliveredAlert stored) {
        AlertRecord row = tx.fetchSingle(ALERT, ALERT.ID.eq(stored.id()));
        Alert alert = Series.around(tx, row).forSending(row);
        return new UndeliveredAlert(stored.id(), alert, stored.raisedAt(), stored.recipients(), stored.attempts());
    }

    /** How many more messages the channel takes at the moment. */
    private int allowance(DSLContext tx) {
        return Math.min(
                channel.messagesPerMinute() - sentWithin(tx, Duration.ofMinutes(1)),
                channel.messagesPerSecond() - sentWithin(tx, Duration.ofSeconds(1)));
    }

    private int sentWithin(DSLContext tx, Duration period) {
        return tx.fetchCount(DSL.selectDistinct(ALERT_DELIVERY.SENT_AS)
                .from(ALERT_DELIVERY)
                .where(ALERT_DELIVERY.CHANNEL.eq(channel.name()))
                .and(ALERT_DELIVERY.SENT_AT.gt(clock.instant().minus(period))));
    }

    private void record(DSLContext tx, Envelope envelope, SendResult result) {
        Instant now = clock.instant();
        Condition enclosed =
                ALERT_DELIVERY.CHANNEL.eq(channel.name()).and(ALERT_DELIVERY.ALERT_ID.in(envelope.alertIds()));
        var update = tx.update(ALERT_DELIVERY)
                .set(ALERT_DELIVERY.ATTEMPTS, ALERT_DELIVERY.ATTEMPTS.plus(1))
                .set(ALERT_DELIVERY.NOTE, result.note());
        if (result instanceof SendResult.Sent) {
            update.set(ALERT_DELIVERY.STATE, DeliveryState.SENT.name())
                    .set(ALERT_DELIVERY.SENT_AT, now)
                    .set(ALERT_DELIVERY.SENT_AS, envelope.message().key())
                    .where(enclosed)
                    .execute();
            return;
        }
        if (envelope.attempts() == 0) {
            LOG.info("Could not deliver an alert by {}: {}", channel.name(), result.note());
        }
        update = update.set(
                        ALERT_DELIVERY.RETRY_AT,
                        now.plus(FIRST_DELAY.multipliedBy(1L << Math.min(envelope.attempts(), MAX_DOUBLINGS))))
                .set(
                        ALERT_DELIVERY.STATE,
                        DSL.when(isHopeless(result, now), DeliveryState.FAILED.name())
                                .otherwise(ALERT_DELIVERY.STATE));
        if (result instanceof SendResult.Postponed postponed) {
            update =
                    update.set(ALERT_DELIVERY.RECIPIENTS, postponed.recipients().toArray(String[]::new));
        } else if (result instanceof SendResult.Unavailable down
                && !down.pause().isZero()) {
            update = update.set(ALERT_DELIVERY.NOT_BEFORE, now.plus(down.pause()));
        }
        // An outage befalls everything that waits, whether or not it had its turn.
        update.where(result instanceof SendResult.Unavailable ? isPending() : enclosed)
                .execute();
    }

    private static Condition isHopeless(SendResult result, Instant now) {
        return result instanceof SendResult.Refused
                ? DSL.trueCondition()
                : ALERT_DELIVERY.NOT_BEFORE.lt(now.minus(GIVE_UP_AFTER));
    }

    private Condition isPending() {
        return AlertQueries.inState(DeliveryState.PENDING)
                .and(ALERT_DELIVERY.CHANNEL.eq(channel.name()))
                .and(ALERT_DELIVERY.NOT_BEFORE.le(clock.instant()));
    }
}
