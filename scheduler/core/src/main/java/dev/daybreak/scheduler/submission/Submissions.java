package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.query.BaselineQueries.Usual;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;

/** Turns requests into queued work. */
public final class Submissions {

    private final WorkQueue queue;
    private final StateQueries queries;

    public Submissions(WorkQueue queue) {
        this.queue = queue;
        this.queries = queue.queries();
    }

    /** Changes nothing. */
    public RequestPreview preview(Project project, Request request, Warehouse warehouse) {
        Scope scope = scope(project, request);
        RequestPlan plan = Planner.plan(project, scope.instances(), request.params());
        Set<InstanceKey> kept = queries.instances().keptBy(project, request, plan);
        List<Refusal> remarks = new ArrayList<>(scope.warning(request).stream().toList());
        int outdated = queries.instances().countOutdated(project, request, kept);
        if (outdated > 0) {
            remarks.add(Refusal.of(
                    "it keeps " + Wording.count(outdated, "outdated instance"),
                    List.of(new Remedy.Run("To rerun what is outdated too", request.forOutdated()))));
        }
        return preview(project, request, plan, kept, remarks, warehouse);
    }

    /** What {@link #resume} would do. */
    public RequestPreview preview(Project project, Continuation continuation, Warehouse warehouse) {
        RequestView stopped = queries.resumes().resumable(continuation.id());
        Sequel sequel = Sequel.of(project, stopped, continuation.outdated(), queries);
        List<Refusal> remarks = sequel.warnings().stream()
                .map(warning -> Refusal.of(warning, List.of()))
                .toList();
        return preview(project, stopped.request(), sequel.plan(), sequel.kept(), remarks, warehouse);
    }

    /** The first hole that one instance would meet if it started now. Changes nothing. */
    public Optional<Refusal> holeBefore(Project project, InstanceKey key, Warehouse warehouse) {
        Request run = Request.run(key, project.task(key.task()));
        return new Forecast(project, run, queries, warehouse).holeBefore(key);
    }

    /** Returns the id of the request, which from now on only that node runs. */
    public long submit(Project project, Request request, String requestedBy, long nodeId, RequestListener listener) {
        Scope scope = scope(project, request);
        RequestPlan plan = Planner.plan(project, scope.instances(), request.params());
        scope.warning(request).map(Refusal::inOneLine).ifPresent(listener::warned);
        return queue.requests().enqueue(project, request, plan, requestedBy, nodeId);
    }

    /**
     * Queues what is left of a request, as a new one with the same options, and returns the id of that.
     *
     * @throws RefusedException if there is nothing to resume, or the project can no longer run it
     */
    public long resume(
            Project project, Continuation continuation, String requestedBy, long nodeId, RequestListener listener) {
        RequestView stopped = queries.resumes().resumable(continuation.id());
        Sequel sequel = Sequel.of(project, stopped, continuation.outdated(), queries);
        long id =
                queue.requests().resume(project, stopped, continuation.outdated(), sequel.plan(), requestedBy, nodeId);
        sequel.warnings().forEach(listener::warned);
        return id;
    }

    /** Clears the queue of requests that are over, after seeing to those that the servers go on with. */
    public void retireSpent(Project project) {
        queries.requests().heldUp().stream()
                .filter(queries.requests()::isIdle)
                .flatMap(id -> queries.requests().find(id).stream())
                .forEach(heldUp -> followUp(project, heldUp));
        queue.requests().retireSpent();
    }

    /** Its {@link Replays} do not wait for its end, since another failure may hold up the rest of it for good. */
    private void followUp(Project project, RequestView heldUp) {
        boolean caughtUp = heldUp.progress().finished() == heldUp.progress().total();
        if (!replayLater(project, heldUp.request(), heldUp.id(), RequestListener.SILENT) && caughtUp) {
            queue.requests().finishHeldUp(project, heldUp);
        }
    }

    /** Queues the {@link Replays} that a request's results call for. Returns whether there are any. */
    public boolean replayLater(Project project, Request request, long id, RequestListener listener) {
        SortedSet<InstanceKey> replays = new Replays(project, queries.writes()).after(id);
        if (replays.isEmpty() || !queries.requests().isOpen(id)) {
            return false;
        }
        listener.warned(Replays.told(replays));
        queue.requests().enqueueReplays(id, project, request, Planner.plan(project, replays, Map.of()));
        return true;
    }

    /** An instance that is named outright must be on its task's schedule, or be left from an earlier schedule. */
    private Scope scope(Project project, Request request) {
        for (InstanceKey key : request.only()) {
            boolean scheduled = project.task(key.task()).occurrences(key.bizdate()).stream()
                    .anyMatch(occurrence -> occurrence.key().equals(key));
            if (!scheduled && queries.records().find(key).isEmpty()) {
                throw new DaybreakException(
                        ErrorCode.USAGE,
                        "there is no instance " + key + ": the task runs "
                                + project.task(key.task()).schedule());
            }
        }
        return Scope.of(project, request, queries.clock().instant());
    }

    private RequestPreview preview(
            Project project,
            Request request,
            RequestPlan plan,
            Set<InstanceKey> kept,
            List<Refusal> remarks,
            Warehouse warehouse) {
        List<Refusal> warnings = new ArrayList<>(remarks);
        warnings.addAll(new Forecast(project, request, queries, warehouse).holes(plan, kept));
        SortedSet<InstanceKey> replays = new Replays(project, queries.writes()).dueAfter(plan, kept);
        if (!replays.isEmpty()) {
            warnings.add(Refusal.of(Replays.told(replays), List.of()));
        }
        int slots = request.parallel().orElse(project.config().slots());
        return new RequestPreview(
                plan, kept, replays.size(), warnings, Estimate.of(plan, kept, usualTimes(plan), slots));
    }

    private Map<String, Duration> usualTimes(RequestPlan plan) {
        Set<String> tasks =
                plan.instances().stream().map(planned -> planned.key().task()).collect(toSet());
        return queries.instances()
                .latestBizdate()
                .map(latest -> Maps.transformValues(queries.baselines().usual(tasks, latest), Usual::time))
                .orElse(Map.of());
    }
}
