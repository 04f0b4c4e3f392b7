package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.DELIVERY;

import dev.daybreak.engine.transfer.database.UnknownOutcomeException;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.migrations.jooq.tables.records.DeliveryRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.ShellWords;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.instance.Export;
import dev.daybreak.scheduler.query.RequestQueries;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * Delivers an instance's UNLOADs, and records each delivery so that a retry or a rerun is safe. A file or table that a
 * later instance replaces too is left to that later instance. Rows that were appended once are not appended again.
 *
 * @param again whether to repeat an append that was cut off, and so may or may not have arrived
 */
record Deliveries(DSLContext db, Clock clock, long instanceId, InstanceKey key, boolean again)
        implements TaskRunner.Courier {
    private static final String OWED = "OWED";
    private static final String BEGUN = "BEGUN";
    private static final String DONE = "DONE";

    /**
     * Notes a publish's UNLOADs in its transaction, so that from then on no earlier instance delivers in their place.
     */
    static void owe(DSLContext db, long instanceId, ChangeSet published, List<Export> exports) {
        db.deleteFrom(DELIVERY)
                .where(
                        DELIVERY.INSTANCE_ID.eq(instanceId),
                        DELIVERY.REPLACED.isNotNull().or(DELIVERY.STATE.eq(OWED)))
                .execute();
        for (int i = 0; i < exports.size(); i++) {
            Export export = exports.get(i);
            db.insertInto(DELIVERY)
                    .set(DELIVERY.INSTANCE_ID, instanceId)
                    .set(DELIVERY.CHANGE_ID, published.id())
                    .set(DELIVERY.POSITION, i)
                    .set(DELIVERY.TARGET, export.target())
                    .set(
                            DELIVERY.REPLACED,
                            export.replaced().map(StoredJson::write).orElse(null))
                    .set(DELIVERY.STATE, export.overtaken() ? DONE : OWED)
                    .execute();
        }
    }

    @Override
    public List<String> deliver(ChangeSet published, Consumer<ChangeSet> send) {
        // The sheets of one workbook would each give the same line.
        Set<String> leftOut = new LinkedHashSet<>();
        for (int i = 0; i < published.exports().size(); i++) {
            ChangeSet one = published.exporting(i);
            Condition row = DELIVERY.INSTANCE_ID
                    .eq(instanceId)
                    .and(DELIVERY.CHANGE_ID.eq(published.id()))
                    .and(DELIVERY.POSITION.eq(i));
            DeliveryRecord delivery = db.fetchOne(DELIVERY, row);
            if (delivery == null) {
                // It was staged by 0.1.0.
                send.accept(one);
            } else if (delivery.getState().equals(DONE)) {
                leftOut.add(delivery.getTarget() + " needs no delivery from this attempt");
            } else if (delivery.getReplaced() == null) {
                append(delivery, row, () -> send.accept(one));
            } else {
                replace(delivery, () -> send.accept(one)).ifPresent(leftOut::add);
            }
        }
        return List.copyOf(leftOut);
    }

    private void append(DeliveryRecord delivery, Condition row, Runnable send) {
        if (delivery.getState().equals(BEGUN) && !again) {
            List<String> resume = new RequestQueries(db, clock)
                    .runOf(key)
                    .with(Request.Flag.RESUME)
                    .with(Request.Flag.APPEND_AGAIN)
                    .arguments();
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    "an attempt was cut off while it added rows to " + delivery.getTarget()
                            + ", so they may have arrived. If they have, mark it as succeeded. If not: "
                            + ShellWords.daybreak(resume));
        }
        set(row, BEGUN);
        try {
            send.run();
        } catch (UnknownOutcomeException e) {
            // It stays begun, as after a crash, so that no retry adds the rows a second time.
            throw e;
        } catch (RuntimeException e) {
            // The other database has rolled its transaction back.
            set(row, OWED);
            throw e;
        }
        set(row, DONE);
    }

    /**
     * Delivers unless a later instance replaces the same rows, and then returns the reason. The check and the delivery
     * share a lock on the target, or an earlier instance could pass the check and then overwrite a later one's rows.
     */
    private Optional<String> replace(DeliveryRecord delivery, Runnable send) {
        PartitionFilter rows = StoredJson.read(delivery.getReplaced(), PartitionFilter.class);
        return db.transactionResult(tx -> {
            tx.dsl()
                    .execute(
                            "select set_config('idle_in_transaction_session_timeout', '0', true), pg_advisory_xact_lock(?, ?)",
                            delivery.getTarget().hashCode(),
                            delivery.getReplaced().hashCode());
            Optional<InstanceKey> later = new StateQueries(tx.dsl(), clock)
                    .deliveries().replacedLater(key, delivery.getTarget()).entries().stream()
                            .filter(theirs -> rows.coversAll()
                                    || theirs.getValue().coversAll()
                                    || theirs.getValue().equals(rows))
                            .map(Map.Entry::getKey)
                            .max(Comparator.naturalOrder());
            if (later.isEmpty()) {
                send.run();
            }
            return later.map(holder -> delivery.getTarget() + " keeps what " + holder + " delivered");
        });
    }

    private void set(Condition row, String state) {
        db.update(DELIVERY).set(DELIVERY.STATE, state).where(row).execute();
    }
}
