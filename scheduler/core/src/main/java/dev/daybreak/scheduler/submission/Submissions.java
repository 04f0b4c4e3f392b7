package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.query.BaselineQueries.Usual;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestPreview;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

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
        List<String> tasks = project.tasks().stream().map(Task::name).toList();
        Map<String, Duration> usual = queries.instances()
                .latestBizdate()
                .map(latest -> Maps.transformValues(queries.baselines().usual(tasks, latest), Usual::time))
                .orElse(Map.of());
        return new RequestPreview(
                plan,
                kept,
                Stream.concat(
                                scope.warning(request).stream(),
                                new Forecast(project, request, queries, warehouse).holes(plan, kept).stream())
                        .toList(),
                Estimate.of(
                        plan,
                        kept,
                        usual,
                        request.parallel().orElse(project.config().slots())));
    }

    /** Returns the id of the request, which from now on only that node runs. */
    public long submit(Project project, Request request, String requestedBy, long nodeId, RequestListener listener) {
        Scope scope = scope(project, request);
        RequestPlan plan = Planner.plan(project, scope.instances(), request.params());
        scope.warning(request).ifPresent(listener::warned);
        return queue.requests().enqueue(project, request, plan, requestedBy, nodeId);
    }

    /**
     * Queues the later instances that build on what a request has computed anew, such as the rest of a running total. Only
     * the last of them changes the table. Returns whether there are any.
     */
    public boolean replayLater(Project project, Request request, long id, RequestListener listener) {
        var precedence = new Precedence(project);
        SortedSet<InstanceKey> replays = new TreeSet<>();
        queries.writes().setAsideIn(id).stream()
                .collect(groupingBy(TableWrite::table))
                .forEach((table, computed) -> queries.writes().staleBuilders(table, id).stream()
                        .filter(later -> !later.inRequest()
                                && !later.ahead()
                                && project.find(later.instance().task()).isPresent())
                        .filter(later -> computed.stream().anyMatch(write -> hasYetToFollow(later, write, precedence)))
                        .forEach(later -> replays.add(later.instance())));
        if (replays.isEmpty() || !queries.requests().isActive(id)) {
            return false;
        }
        listener.warned("also running " + Wording.count(replays.size(), "later instance")
                + " built on these results, from " + replays.first() + " on");
        queue.requests().enqueueMore(id, project, request, Planner.plan(project, replays, Map.of()));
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

    private static boolean hasYetToFollow(TableWrite later, TableWrite aside, Precedence precedence) {
        return later.commit() < aside.commit()
                && precedence.isAfter(later.instance(), aside.instance())
                && (aside.aside().stream().anyMatch(later::covers)
                        || later.partitions().stream().anyMatch(aside::isAside));
    }
}
