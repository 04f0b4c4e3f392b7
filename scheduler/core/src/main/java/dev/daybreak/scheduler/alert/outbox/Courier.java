package dev.daybreak.scheduler.alert.outbox;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ALERT_DELIVERY;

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
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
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
    private final Set<Long> tried = new HashSet<>();

    public Courier(StateDatabase state, Channel channel, Clock clock) {
        this.dsl = state.dsl();
        this.channel = channel;
        this.clock = clock;
    }

    /** Sends everything pending if something is due: when one message gets through, the channel is back. */
    public void deliverIfDue() {
        if (dsl.fetchExists(ALERT_DELIVERY, isPending(), ALERT_DELIVERY.RETRY_AT.le(clock.instant()))) {
            deliver();
        }
    }

    /** Sends everything pending without waiting out retry delays, until the channel fails or is at its limit. */
    public void deliver() {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = dsl.transactionResult(tx -> sendNext(tx.dsl()));
        }
    }

    private boolean sendNext(DSLContext tx) {
        // The server ends the session of a sender that froze, which frees the channel for the others.
        tx.execute("SET LOCAL idle_in_transaction_session_timeout = '3min'");
        tx.execute("SELECT pg_advisory_xact_lock(hashtext(?))", "daybreak alert channel " + channel.name());
        List<UndeliveredAlert> waiting = waiting(tx);
        int allowance = waiting.isEmpty() ? 0 : channel.messagesPerMinute() - sentInLastMinute(tx);
        if (allowance <= 0) {
            return false;
        }
        Envelope envelope = Envelope.next(waiting, allowance, clock.instant());
        tried.addAll(envelope.alertIds());
        SendResult result = channel.send(envelope.message(), envelope.recipients());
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

    private int sentInLastMinute(DSLContext tx) {
        return tx.fetchCount(DSL.selectDistinct(ALERT_DELIVERY.SENT_AS)
                .from(ALERT_DELIVERY)
                .where(ALERT_DELIVERY.CHANNEL.eq(channel.name()))
                .and(ALERT_DELIVERY.SENT_AT.gt(clock.instant().minus(Duration.ofMinutes(1)))));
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
