package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.query.CoverageQueries;
import dev.daybreak.scheduler.query.RequestQueries;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** The steps of a run or a backfill as a whole. */
public final class RequestSteps {
    /** So long the work of a request stays in the queue after its end, for those who are still reading it. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    // The servers leave a request's instances to it, so a long backfill must not leave their day until its end.
    private static final String TODAY_FIRST = """
            update work set priority = scheduled.priority + 1
            from work scheduled join task_instance on task_instance.id = scheduled.instance_id
            where work.request_id = {0} and work.instance_id = scheduled.instance_id
              and scheduled.request_id = 0 and scheduled.outcome is null and task_instance.bizdate >= {1}
            """;

    private final WorkQueue queue;

    RequestSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /** Stores a new request with its plan. Returns its id; from now on only that node runs it. */
    public long enqueue(Project project, Request request, RequestPlan plan, String requestedBy, long nodeId) {
        return queue.change(change -> {
            long id = change.db()
                    .insertInto(REQUEST)
                    .set(REQUEST.KIND, request.kind().name())
                    .set(REQUEST.STATE, RequestState.ACTIVE.name())
                    .set(REQUEST.OPTIONS, StoredJson.jsonb(request))
                    .set(REQUEST.REQUESTED_BY, requestedBy)
                    .set(REQUEST.NODE_ID, nodeId)
                    .set(REQUEST.CREATED_AT, change.now())
                    .returningResult(REQUEST.ID)
                    .fetchSingle()
                    .value1();
            Map<Boolean, List<InstanceView>> byStaleness =
                    change.queries().instances().keptUnlessStale(project, request, plan).stream()
                            .collect(Collectors.partitioningBy(InstanceView::stale));
            addWork(
                    change,
                    id,
                    project,
                    request,
                    plan,
                    Set.copyOf(Lists.transform(requireNonNull(byStaleness.get(false)), InstanceView::key)));
            LocalDate today = Bizdates.at(change.now(), project.config().timezone());
            change.db().execute(TODAY_FIRST, DSL.val(id), DSL.val(today));
            if (request.has(Request.Flag.RESUME)) {
                Resumption.noteOnlyStale(
                        change, id, Lists.transform(requireNonNull(byStaleness.get(true)), InstanceView::id));
                Resumption.reopenHandOvers(change, id);
            }
            return id;
        });
    }

    /** Gives a request more to run, after all that it has. */
    public void enqueueMore(long id, Project project, Request request, RequestPlan plan) {
        queue.run(change -> addWork(change, id, project, request, plan, Set.of()));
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
            change.audit()
                    .add(actor, "cancel", String.join(" ", request.request().arguments()));
        });
    }

    /** Clears the queue of requests that are over and have no open work left. */
    public void retireSpent() {
        Condition spent = REQUEST.NODE_ID
                .isNull()
                .and(REQUEST.PROGRESS.isNull().or(DSL.exists(workOfRequest(DSL.noCondition()))))
                .and(REQUEST.FINISHED_AT.lt(queue.now().minus(LINGER)))
                .andNotExists(workOfRequest(WORK.OUTCOME.isNull()));
        if (!queue.db().fetchExists(REQUEST, spent)) {
            return;
        }
        queue.run(change -> {
            for (long id :
                    change.db().select(REQUEST.ID).from(REQUEST).where(spent).fetch(REQUEST.ID)) {
                // A request that was held up has no final counts yet. The servers have since run what it left.
                if (change.db().fetchExists(REQUEST, REQUEST.ID.eq(id), REQUEST.PROGRESS.isNull())) {
                    close(change, id, RequestState.FINISHED);
                }
                change.db().deleteFrom(WORK).where(WORK.REQUEST_ID.eq(id)).execute();
            }
        });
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
