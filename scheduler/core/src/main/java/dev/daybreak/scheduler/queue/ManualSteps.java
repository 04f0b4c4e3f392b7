package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a person can do to one instance. Each step commits together with its entry in the audit trail, and throws
 * {@link RefusedException} where the instance's state does not allow it.
 */
public final class ManualSteps {
    /** Few, since every publish waits while they are marked. */
    private static final int MARKS_A_TURN = 50;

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

    /**
     * Declares a failed, waiting or stale instance a success without running it, which releases its children. With the
     * project, it also takes an instance that is outdated, or is blocked and belongs to a removed task.
     */
    public void markSuccess(InstanceKey key, Optional<Project> project, Actor actor) {
        publisher.discard(queue.change(change -> mark(change, lock(change, key, project), actor)));
    }

    /**
     * Marks many instances, and first creates those that do not exist. It passes over those that have succeeded or were
     * skipped, so a stale one stays stale. If any is refused to begin with, none is marked.
     *
     * @param times for each instance, its scheduled time
     * @return those that it marked
     */
    public List<InstanceKey> markAll(SortedMap<InstanceKey, Instant> times, Optional<Project> project, Actor actor) {
        against(queue.queries(), project).findAll(times.keySet()).stream()
                .filter(instance -> !instance.state().releasesChildren())
                .forEach(instance -> requireMarkable(queue.queries(), instance));
        List<InstanceKey> marked = new ArrayList<>();
        for (List<InstanceKey> batch : Iterables.partition(times.keySet(), MARKS_A_TURN)) {
            publisher.discard(queue.change(change -> {
                List<ChangeSet> spent = new ArrayList<>();
                for (InstanceKey key : batch) {
                    createIfMissing(change, key, requireNonNull(times.get(key)));
                    InstanceView instance = lock(change, key, project);
                    if (!instance.state().releasesChildren()) {
                        spent.addAll(mark(change, instance, actor));
                        marked.add(key);
                    }
                }
                return spent;
            }));
        }
        return marked;
    }

    private static void createIfMissing(QueueChange change, InstanceKey key, Instant scheduledAt) {
        change.db()
                .insertInto(TASK_INSTANCE)
                .set(TASK_INSTANCE.TASK, key.task())
                .set(TASK_INSTANCE.BIZDATE, key.bizdate())
                .set(TASK_INSTANCE.SLOT, key.slot())
                .set(TASK_INSTANCE.SCHEDULED_AT, scheduledAt)
                .onConflictDoNothing()
                .execute();
    }

    /** Returns what the instance had left staged. */
    private static List<ChangeSet> mark(QueueChange change, InstanceView instance, Actor actor) {
        requireMarkable(change.queries(), instance);
        change.audit().add(actor, "mark-success", instance.key());
        Provenance.marked(instance.id()).record(change);
        List<ChangeSet> spent = succeed(change, instance, actor.did("marked as succeeded"));
        if (instance.stale()) {
            StaleMarks.settleHeirs(change, instance.id(), instance.key());
        }
        return spent;
    }

    /** A removed task cannot run again, so giving up its held data is the one way to go on without publishing it. */
    private static void requireMarkable(StateQueries queries, InstanceView instance) {
        if (instance.state() == InstanceState.BLOCKED) {
            if (!instance.removed()) {
                throw new RefusedException(
                        instance.key() + " is BLOCKED, so its data is not published; approve it or run it again",
                        List.of(new Remedy.Approve(
                                "Publish it as it is", queries.instances().nameOf(instance.key()))));
            }
        } else if (!(instance.state() == InstanceState.SUCCEEDED && (instance.stale() || instance.outdated()))) {
            require(instance, "marked as succeeded", InstanceState.FAILED, InstanceState.WAITING);
        }
    }

    /**
     * Publishes the data that a check has held back, and releases the instance's children.
     *
     * @param deliver delivers the UNLOADs of the published data, if it has any; it runs outside the queue's lock
     */
    public void approve(InstanceKey key, Project project, Actor actor, Consumer<ChangeSet> deliver) {
        String reason = actor.did("approved");
        ChangeSet published = queue.change(change -> {
            InstanceView instance = lock(change, key);
            require(instance, "approved", InstanceState.BLOCKED);
            Optional<String> stale = change.holds()
                    .find(instance.id())
                    .flatMap(held -> held.derivation().staleBecause());
            ChangeSet changes = publisher.publishHeld(change, instance, project);
            if (changes.exports().isEmpty()) {
                succeed(change, instance, reason);
            } else {
                // This stands only if the delivery below fails, or this process dies first.
                String owed = reason + "; its UNLOAD is not yet delivered, which run --resume does";
                change.transitions().closeForAll(instance.id(), InstanceState.FAILED, owed);
            }
            stale.ifPresent(why -> StaleMarks.mark(change.db(), List.of(instance.id()), why));
            StaleMarks.settleHeirs(change, instance.id(), key);
            change.audit().add(actor, "approve", key);
            return changes;
        });
        if (!published.exports().isEmpty()) {
            long id = queue.queries().instances().find(key).orElseThrow().id();
            new Deliveries(queue.db(), queue.queries().clock(), id, key, false).deliver(published, deliver);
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

    private static InstanceView lock(QueueChange change, InstanceKey key) {
        return lock(change, key, Optional.empty());
    }

    /** Claims go without the queue's lock, so it takes the row's lock to keep the instance from starting meanwhile. */
    private static InstanceView lock(QueueChange change, InstanceKey key, Optional<Project> project) {
        change.db()
                .selectOne()
                .from(TASK_INSTANCE)
                .where(InstanceRows.is(key))
                .forNoKeyUpdate()
                .execute();
        return against(change.queries(), project)
                .find(key)
                .orElseThrow(() -> new RefusedException("there is no instance " + key));
    }

    private static InstanceQueries against(StateQueries queries, Optional<Project> project) {
        return project.map(queries.instances()::against).orElseGet(queries::instances);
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
