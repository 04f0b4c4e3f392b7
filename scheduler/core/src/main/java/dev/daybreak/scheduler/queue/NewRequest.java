package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.PENDING_EXPORT;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.stream.Collectors.toCollection;

import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.decision.ResumeRule.Action;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.query.Remainder;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * A run or a backfill that has been planned, and is about to be stored in the queue with its work.
 *
 * @param nodeId the process that owns the request, and alone runs its work
 */
record NewRequest(Project project, Request request, RequestPlan plan, String requestedBy, long nodeId) {
    // Servers do not touch an instance that a live request wants. So the request runs first those that today's schedule
    // also waits for, or a long backfill would delay them until its end.
    private static final String TODAY_FIRST = """
            update work set priority = scheduled.priority + 1
            from work scheduled join task_instance on task_instance.id = scheduled.instance_id
            where work.request_id = {0} and work.instance_id = scheduled.instance_id
              and scheduled.request_id = 0 and scheduled.outcome is null and task_instance.bizdate >= {1}
            """;

    /**
     * Returns the request's id.
     *
     * @param kept the instances that need not run, unless they become stale on the way
     * @param stale those that need not run if they are fresh again by their turn
     */
    long store(QueueChange change, Optional<Long> origin, Set<InstanceKey> kept, Set<InstanceKey> stale) {
        long id = change.db()
                .insertInto(REQUEST)
                .set(REQUEST.KIND, request.kind().name())
                .set(REQUEST.STATE, RequestState.ACTIVE.name())
                .set(REQUEST.OPTIONS, StoredJson.jsonb(request))
                .set(REQUEST.REQUESTED_BY, requestedBy)
                .set(REQUEST.NODE_ID, nodeId)
                .set(REQUEST.CREATED_AT, change.now())
                .set(REQUEST.ORIGIN_ID, origin.orElse(null))
                .returningResult(REQUEST.ID)
                .fetchSingle()
                .value1();
        addWork(change, id, project, request, plan, kept);
        LocalDate today = Bizdates.at(change.now(), project.config().timezone());
        change.db().execute(TODAY_FIRST, DSL.val(id), DSL.val(today));
        if (origin.isPresent() || request.has(Request.Flag.RESUME)) {
            Resumption.noteOnlyStale(change, id, stale);
            Resumption.reopenHandOvers(change, id);
        }
        return id;
    }

    /**
     * Stores the request as the continuation of a stopped one. Which instances need not run again is decided here,
     * under the queue's lock, since some may have ended while the plan was being made.
     */
    long storeAsSequel(QueueChange change, long stoppedId, boolean outdated) {
        RequestView stopped = change.queries().resumes().resumable(stoppedId);
        if (stopped.id() != stoppedId) {
            throw new RefusedException("somebody else has just resumed it, as " + stopped.name());
        }
        if (stopped.state() == RequestState.HELD_UP) {
            takeFromServers(change, stopped);
        }
        Remainder left = change.queries().resumes().remainder(project, stopped, outdated);
        long id = store(change, Optional.of(stopped.firstId()), left.toBe(Action.KEEP), left.toBe(Action.REFRESH));
        noteReplays(change, id, left.replays());
        // An attempt tells by this mark whether the UNLOADs that its instance owes are all that there is to do.
        Condition owesExports =
                TASK_INSTANCE.ID.in(DSL.select(PENDING_EXPORT.INSTANCE_ID).from(PENDING_EXPORT));
        Provenance.setUnreached(change, owesExports.and(InstanceRows.isOneOf(left.toBe(Action.RUN))), true);
        Provenance.setUnreached(change, InstanceRows.isOneOf(left.toBe(Action.DELIVER)), false);
        return id;
    }

    /**
     * Adds later instances that must be computed again because of what the request has changed. One that the request
     * already had runs again too, but is not marked as a replay, and so keeps the request's options.
     */
    static void addReplays(QueueChange change, long id, Project project, Request request, RequestPlan plan) {
        Set<InstanceKey> added =
                plan.instances().stream().map(planned -> planned.key()).collect(toCollection(HashSet::new));
        change.db()
                .select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .from(TASK_INSTANCE.join(WORK).on(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID)))
                .where(WORK.REQUEST_ID.eq(id), InstanceRows.isOneOf(added))
                .fetch(InstanceRows::key)
                .forEach(added::remove);
        addWork(change, id, project, request, plan, Set.of());
        noteReplays(change, id, added);
    }

    private static void noteReplays(QueueChange change, long id, Set<InstanceKey> replays) {
        change.db()
                .update(WORK)
                .set(WORK.REPLAY, true)
                .from(TASK_INSTANCE)
                .where(WORK.REQUEST_ID.eq(id), WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID), InstanceRows.isOneOf(replays))
                .execute();
    }

    private static void addWork(
            QueueChange change, long id, Project project, Request request, RequestPlan plan, Set<InstanceKey> kept) {
        Enqueuer.enqueue(
                change,
                id,
                plan.instances().stream()
                        .map(planned ->
                                NewWork.requested(project, request.kind(), planned, kept.contains(planned.key())))
                        .toList());
        if (!request.has(Request.Flag.FORCE)) {
            new RemovedParents(change, project).holdBack(id, plan);
        }
    }

    /** The servers run what a request has left behind a failure, and must not do so beside the one that resumes it. */
    private static void takeFromServers(QueueChange change, RequestView heldUp) {
        RequestSteps.lockOpenWork(change, heldUp.id());
        if (change.queries().requests().count(heldUp.id()).running() > 0) {
            throw new RefusedException(
                    "a server is running what " + heldUp.name() + " left behind; resume it once that has ended");
        }
        RequestSteps.giveUp(change, heldUp.id(), RequestState.CANCELLED);
    }
}
