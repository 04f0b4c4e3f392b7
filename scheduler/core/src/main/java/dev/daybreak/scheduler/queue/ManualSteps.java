package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.InstanceRows;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a person can do to one instance. Each step commits together with its entry in the audit trail, and throws
 * {@link RefusedException} where the instance's state does not allow it.
 */
public final class ManualSteps {
    private final WorkQueue queue;
    private final Publisher publisher;

    ManualSteps(WorkQueue queue, Publisher publisher) {
        this.queue = queue;
        this.publisher = publisher;
    }

    /** Fails an instance that is running or waiting. Its attempt can publish nothing from now on, and is stopped. */
    public void kill(InstanceKey key, Actor actor) {
        String reason = actor.did("killed");
        queue.run(change -> {
            InstanceView instance = lock(change, key);
            require(instance, "killed", InstanceState.RUNNING, InstanceState.WAITING);
            if (instance.state() == InstanceState.RUNNING) {
                var killed = Outcome.Failed.stopped(AttemptEnding.KILLED, reason);
                Leases.revoke(change, ATTEMPT.INSTANCE_ID.eq(instance.id()), killed, RetryPolicy.NEVER);
            } else {
                WorkRecord work = change.db()
                        .fetch(WORK, WORK.INSTANCE_ID.eq(instance.id()), WORK.OUTCOME.isNull())
                        .get(0);
                change.transitions().closeForAll(instance.id(), AttemptEnding.KILLED.state(), reason);
                change.alerts().unstarted(AttemptEnding.KILLED.alert(), InstanceRows.work(work, key), reason);
            }
            change.audit().add(actor, "kill", key);
        });
    }

    /** Declares a failed, waiting or stale instance a success without running it, which releases its children. */
    public void markSuccess(InstanceKey key, Actor actor) {
        publisher.discard(queue.change(change -> {
            InstanceView instance = lock(change, key);
            if (instance.state() == InstanceState.BLOCKED) {
                throw new RefusedException(
                        key + " is BLOCKED, so its data is not published; approve it or run it again");
            }
            if (!(instance.state() == InstanceState.SUCCEEDED && instance.stale())) {
                require(instance, "marked as succeeded", InstanceState.FAILED, InstanceState.WAITING);
            }
            change.audit().add(actor, "mark-success", key);
            return succeed(change, instance, actor.did("marked as succeeded"));
        }));
    }

    /**
     * Publishes the data that a check has held back, and releases the instance's children.
     *
     * @param deliver delivers the UNLOADs of the published data, if it has any; it runs outside the queue's lock
     */
    public void approve(InstanceKey key, Actor actor, Consumer<ChangeSet> deliver) {
        String reason = actor.did("approved");
        ChangeSet published = queue.change(change -> {
            InstanceView instance = lock(change, key);
            require(instance, "approved", InstanceState.BLOCKED);
            ChangeSet changes = publisher.publishHeld(change, instance);
            if (changes.exports().isEmpty()) {
                succeed(change, instance, reason);
            } else {
                // This stands only if the delivery below fails, or this process dies first.
                String owed = reason + "; its UNLOAD is not yet delivered, which run --resume does";
                change.transitions().closeForAll(instance.id(), InstanceState.FAILED, owed);
            }
            change.audit().add(actor, "approve", key);
            return changes;
        });
        if (!published.exports().isEmpty()) {
            deliver.accept(published);
            publisher.discard(queue.change(change -> {
                InstanceView instance = lock(change, key);
                return instance.state() == InstanceState.FAILED ? succeed(change, instance, reason) : List.of();
            }));
        }
    }

    /** Returns what the instance had left staged. */
    private static List<ChangeSet> succeed(QueueChange change, InstanceView instance, String reason) {
        change.transitions().closeForAll(instance.id(), InstanceState.SUCCEEDED, reason);
        change.alerts().recovered(instance.key(), "It was " + reason + ".");
        return change.holds().release(instance.id());
    }

    /** Claims go without the queue's lock, so it takes the row's lock to keep the instance from starting meanwhile. */
    private static InstanceView lock(QueueChange change, InstanceKey key) {
        change.db()
                .selectOne()
                .from(TASK_INSTANCE)
                .where(InstanceRows.is(key))
                .forNoKeyUpdate()
                .execute();
        return change.queries()
                .instances()
                .find(key)
                .orElseThrow(() -> new RefusedException("there is no instance " + key));
    }

    private static void require(InstanceView instance, String action, InstanceState... allowed) {
        if (!List.of(allowed).contains(instance.state())) {
            throw new RefusedException("%s is %s; only an instance that is %s can be %s"
                    .formatted(
                            instance.key(),
                            instance.state(),
                            Stream.of(allowed).map(InstanceState::name).collect(joining(" or ")),
                            action));
        }
    }
}
