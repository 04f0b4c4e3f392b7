package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.CoverageQueries;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.RequestQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** The steps of a run or a backfill as a whole. */
public final class RequestSteps {
    /** How long a request's work stays in the queue after its end, for commands and pages that are still reading it. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    private final WorkQueue queue;

    RequestSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /** Stores a new request with its plan. Returns its id; from now on only that node runs it. */
    public long enqueue(Project project, Request request, RequestPlan plan, String requestedBy, long nodeId) {
        return queue.change(change -> {
            List<InstanceView> successes = change.queries().instances().keptUnlessStale(project, request, plan);
            var submission = new NewRequest(project, request, plan, requestedBy, nodeId);
            return submission.store(change, Optional.empty(), keys(successes, false), keys(successes, true));
        });
    }

    /**
     * Stores a request that continues one that was stopped, or that ended with failures. It gets an id of its own, so
     * that a process which has not yet noticed the end of the old request cannot touch the new work.
     *
     * @param plan of the instances that are left of the stopped request
     * @throws RefusedException if somebody else has been quicker
     */
    public long resume(
            Project project, RequestView stopped, boolean outdated, RequestPlan plan, String requestedBy, long nodeId) {
        var submission = new NewRequest(project, stopped.request(), plan, requestedBy, nodeId);
        return queue.change(change -> submission.storeAsSequel(change, stopped.id(), outdated));
    }

    /** Appends to a request the later instances that must be computed again, unless it has been closed meanwhile. */
    public void enqueueReplays(long id, Project project, Request request, RequestPlan plan) {
        queue.run(change -> {
            if (change.queries().requests().isOpen(id)) {
                NewRequest.addReplays(change, id, project, request, plan);
                change.transitions().applyPauses();
            }
        });
    }

    /** Ends a request that can get no further. Returns whether it is over, now or from before. */
    public boolean finish(long id) {
        return queue.change(change -> {
            RequestQueries requests = change.queries().requests();
            if (requests.isActive(id) && requests.isIdle(id)) {
                if (requests.count(id).waiting() > 0) {
                    end(change, id, RequestState.HELD_UP);
                } else {
                    close(change, id, RequestState.FINISHED);
                    end(change, id, RequestState.FINISHED);
                }
            }
            return !requests.isActive(id);
        });
    }

    /** Cancels a request on behalf of the process that runs it. */
    public void cancel(long id, String reason) {
        queue.run(change ->
                abort(change, id, RequestState.CANCELLED, Outcome.Failed.stopped(AttemptEnding.INTERRUPTED, reason)));
    }

    /**
     * Cancels a request on a person's word, whichever process runs it.
     *
     * @throws RefusedException if it is over
     */
    public void cancel(long id, Actor actor) {
        var interrupted = Outcome.Failed.stopped(AttemptEnding.INTERRUPTED, actor.did("cancelled"));
        queue.run(change -> {
            RequestView request = change.queries()
                    .requests()
                    .find(id)
                    .filter(found -> found.state() == RequestState.ACTIVE)
                    .orElseThrow(() -> new RefusedException("no request " + id + " is active"));
            abort(change, id, RequestState.CANCELLED, interrupted);
            change.audit().addCancel(actor, request.request());
        });
    }

    /**
     * Closes a request that had left work behind a failure or a block, once all of that work has ended. An instance
     * that another run computed with other values is not what this request asked for, and counts as not reached.
     */
    public void finishHeldUp(Project project, RequestView heldUp) {
        long id = heldUp.id();
        if (heldUp.finishedAt().orElseThrow().isAfter(queue.now().minus(LINGER))) {
            return;
        }
        queue.run(change -> {
            if (!change.queries().requests().isOpen(id)
                    || change.db().fetchExists(WORK, WORK.REQUEST_ID.eq(id), WORK.OUTCOME.isNull())) {
                return;
            }
            Set<InstanceKey> overruled =
                    change.queries().resumes().remainder(project, heldUp, false).overruled();
            change.db()
                    .update(WORK)
                    .setNull(WORK.OUTCOME)
                    .from(TASK_INSTANCE)
                    .where(WORK.REQUEST_ID.eq(id), WORK.OUTCOME.eq(InstanceState.SUCCEEDED.name()))
                    .and(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID).and(InstanceRows.isOneOf(overruled)))
                    .execute();
            close(change, id, RequestState.FINISHED);
            change.db().deleteFrom(WORK).where(WORK.REQUEST_ID.eq(id)).execute();
        });
    }

    /** Clears the queue of the work of requests that have their final counts. */
    public void retireSpent() {
        List<Long> spent = queue.db()
                .select(REQUEST.ID)
                .from(REQUEST)
                .where(
                        REQUEST.PROGRESS.isNotNull(),
                        REQUEST.FINISHED_AT.lt(queue.now().minus(LINGER)))
                .andExists(workOfRequest(DSL.noCondition()))
                .andNotExists(workOfRequest(WORK.OUTCOME.isNull()))
                .fetch(REQUEST.ID);
        if (!spent.isEmpty()) {
            queue.run(change -> change.db()
                    .deleteFrom(WORK)
                    .where(WORK.REQUEST_ID.in(spent))
                    .execute());
        }
    }

    /** Ends a request early. Its running attempts fail, and its other open instances return to what they were. */
    static void abort(QueueChange change, long id, RequestState state, Outcome.Failed failure) {
        RequestQueries requests = change.queries().requests();
        if (!requests.isActive(id)) {
            return;
        }
        lockOpenWork(change, id);
        Leases.revoke(change, ATTEMPT.REQUEST_ID.eq(id), failure, RetryPolicy.NEVER);
        giveUp(change, id, state);
        end(change, id, state);
    }

    /** Claims go without the queue's lock, so this is what keeps more of the request's work from starting meanwhile. */
    static void lockOpenWork(QueueChange change, long id) {
        change.db()
                .select(WORK.ID)
                .from(WORK)
                .where(WORK.REQUEST_ID.eq(id), WORK.OUTCOME.isNull())
                .forUpdate()
                .execute();
    }

    /** Takes back the open work of a request, none of which may be running, and notes that it was not reached. */
    static void giveUp(QueueChange change, long id, RequestState state) {
        close(change, id, state);
        Provenance.noteUnreached(change, id);
        change.transitions().withdraw(WORK.REQUEST_ID.eq(id));
    }

    /** Stores how far a request came, in counts and for each instance, since its work will leave the queue. */
    private static void close(QueueChange change, long id, RequestState state) {
        change.db().execute("insert into request_instance " + CoverageQueries.QUEUED, DSL.val(id));
        change.db()
                .update(REQUEST)
                .set(REQUEST.STATE, state.name())
                .set(
                        REQUEST.PROGRESS,
                        StoredJson.jsonb(change.queries().requests().count(id)))
                .where(REQUEST.ID.eq(id))
                .execute();
    }

    private static Set<InstanceKey> keys(List<InstanceView> instances, boolean stale) {
        return instances.stream()
                .filter(view -> view.stale() == stale)
                .map(InstanceView::key)
                .collect(toSet());
    }

    private static void end(QueueChange change, long id, RequestState state) {
        change.db()
                .update(REQUEST)
                .set(REQUEST.STATE, state.name())
                .setNull(REQUEST.NODE_ID)
                .set(REQUEST.FINISHED_AT, change.now())
                .where(REQUEST.ID.eq(id))
                .execute();
        if (state == RequestState.HELD_UP) {
            change.transitions().applyPauses();
        }
        change.alerts().requestEnded(change.queries().requests().find(id).orElseThrow());
    }

    static Select<?> workOfRequest(Condition condition) {
        return DSL.selectOne().from(WORK).where(WORK.REQUEST_ID.eq(REQUEST.ID), condition);
    }
}
