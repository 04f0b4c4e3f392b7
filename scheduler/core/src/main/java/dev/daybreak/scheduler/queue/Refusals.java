package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.state.StoredJson;
import java.util.List;
import java.util.Optional;
import org.jooq.impl.DSL;

/**
 * Takes back the claim of an attempt that was refused, as when its input has a hole. The attempt is deleted as if it
 * had never started, so it uses up no retry. A refusal cannot come before the claim, because only running the script
 * shows exactly what the instance reads.
 */
record Refusals(QueueChange change) {
    private static final String UNCLAIM = """
            with gone as (delete from attempt where id = ? returning instance_id, number, stale_before)
            update task_instance
            set running_attempt = null, attempts = gone.number - 1, stale_reason = coalesce(stale_before, stale_reason),
                (started_at, finished_at) = (select max(started_at), max(finished_at) from attempt
                                             where instance_id = gone.instance_id and number = gone.number - 1)
            from gone where task_instance.id = gone.instance_id
            returning outcome
            """;

    private static final String ADD_EDGES = """
            insert into work_edge (work_id, instance_id, needs_success, hole)
            select {0}, id, true, true from task_instance where {1}
            on conflict (work_id, instance_id) do update set needs_success = true, hole = not work_edge.needs_success or work_edge.hole
            returning instance_id
            """;

    private static final String RELEASE_ALL = """
            with edges as (update work_edge set needs_success = false, hole = false where hole returning instance_id),
                 works as (update work set missing = null where missing is not null returning instance_id)
            select * from edges union select * from works
            """;

    /**
     * Puts the work back to wait if the refusal is for a hole, which can yet be filled, and otherwise fails the
     * instance. If a run or a backfill was only repeating a success, just that request's work fails, and the instance
     * stays succeeded.
     */
    Standing refuse(Lease lease, Refusal refusal) {
        QueuedWork work = lease.work();
        boolean hadSucceeded = unclaim(lease);
        if (refusal.isHole() && (work.isScheduled() || !hadSucceeded)) {
            await(lease, refusal);
            return new Standing(InstanceState.WAITING, refusal.reason());
        }
        store(work, refusal, Optional.empty());
        if (hadSucceeded && !work.isScheduled()) {
            endWork(work, InstanceState.FAILED.name());
            if (refusal.isHole()) {
                // The --resume that fills the hole must go on to this instance.
                Provenance.setUnreached(change, TASK_INSTANCE.ID.eq(work.instanceId()), true);
            }
            change.alerts().refused(AlertKind.WARNING, lease, refusal);
        } else {
            change.transitions().close(work, InstanceState.FAILED, refusal.inOneLine(), lease.startedAt());
            change.alerts().refused(AlertKind.FAILED, lease, refusal);
        }
        // The work soon leaves the queue, and the instance's page must still offer the remedies.
        change.db()
                .update(TASK_INSTANCE)
                .set(TASK_INSTANCE.REFUSAL, StoredJson.write(refusal))
                .set(TASK_INSTANCE.REFUSED_AT, change.now())
                .where(TASK_INSTANCE.ID.eq(work.instanceId()))
                .execute();
        return new Standing(InstanceState.FAILED, refusal.reason());
    }

    /**
     * Keeps the earlier success of an instance that writes only snapshots, which a rerun must not replace. Its stale
     * mark is cleared, since no run could make it any fresher.
     */
    Standing passOver(Lease lease, String why) {
        QueuedWork work = lease.work();
        unclaim(lease);
        change.db()
                .update(TASK_INSTANCE)
                .setNull(TASK_INSTANCE.STALE_REASON)
                .set(TASK_INSTANCE.UNREACHED, false)
                .set(
                        TASK_INSTANCE.SERVED,
                        DSL.field(TASK_INSTANCE.SERVED.isTrue().or(DSL.condition(DSL.val(work.isScheduled())))))
                .where(TASK_INSTANCE.ID.eq(work.instanceId()))
                .execute();
        endWork(work, NewWork.KEPT);
        StaleMarks.settleHeirs(change, work.instanceId(), work.key());
        return new Standing(InstanceState.SUCCEEDED, why);
    }

    /** Lets all work that waits behind a hole try again, since a write by hand or a rename may have filled it. */
    void reconsiderAll() {
        change.touch(change.db().fetch(RELEASE_ALL).getValues(0, Long.class));
    }

    /** The same for the work whose hole is one instance that had never run, and has just ended. */
    void reconsider(InstanceKey ended) {
        change.touch(change.db()
                .fetch("update work set missing = null where missing = ? returning instance_id", ended.toString())
                .getValues(0, Long.class));
    }

    private void await(Lease lease, Refusal refusal) {
        QueuedWork work = lease.work();
        // The instance may have been run since the attempt looked, and would then never end again.
        boolean endedMeanwhile = change.db()
                .fetchExists(
                        TASK_INSTANCE,
                        InstanceRows.isOneOf(refusal.missing().stream().toList())
                                .and(TASK_INSTANCE.FINISHED_AT.gt(lease.startedAt()))
                                .and(TASK_INSTANCE.FINISHED_AT.le(change.now())));
        store(work, refusal, refusal.missing().filter(key -> !endedMeanwhile).map(InstanceKey::toString));
        change.touch(change.db()
                .fetch(ADD_EDGES, DSL.val(work.id()), InstanceRows.isOneOf(refusal.awaited()))
                .getValues(0, Long.class));
        // A hole that is a failure or a block has an alert of its own.
        refusal.missing().ifPresent(key -> change.alerts().missing(work, key, refusal));
    }

    /** Returns whether the instance's last attempt before this one had succeeded. */
    private boolean unclaim(Lease lease) {
        change.touch(List.of(lease.work().instanceId()));
        return InstanceState.SUCCEEDED
                .name()
                .equals(change.db().fetchSingle(UNCLAIM, lease.attemptId()).get(0, String.class));
    }

    private void store(QueuedWork work, Refusal refusal, Optional<String> missing) {
        change.db()
                .update(WORK)
                .set(WORK.RUNNING, false)
                .set(WORK.REFUSAL, StoredJson.write(refusal))
                .set(WORK.MISSING, missing.orElse(null))
                .where(WORK.ID.eq(work.id()))
                .execute();
    }

    private void endWork(QueuedWork work, String outcome) {
        change.db()
                .update(WORK)
                .set(WORK.RUNNING, false)
                .set(WORK.OUTCOME, outcome)
                .where(WORK.ID.eq(work.id()))
                .execute();
    }
}
