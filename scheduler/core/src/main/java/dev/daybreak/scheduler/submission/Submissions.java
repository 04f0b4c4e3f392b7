package dev.daybreak.scheduler.submission;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Planner;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.order.Selection;
import dev.daybreak.project.task.Task;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.query.BaselineQueries.Usual;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestListener;
import dev.daybreak.scheduler.request.RequestPreview;
import dev.daybreak.scheduler.request.SetBackTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns requests into queued work. */
public final class Submissions {
    private static final int MOST_NAMED = 5;

    private final WorkQueue queue;
    private final StateQueries queries;

    public Submissions(WorkQueue queue) {
        this.queue = queue;
        this.queries = queue.queries();
    }

    /** Changes nothing. */
    public RequestPreview preview(Project project, Request request) {
        RequestPlan plan = plan(project, request);
        Set<InstanceKey> kept = queries.instances().keptBy(project, request, plan);
        List<String> tasks = project.tasks().stream().map(Task::name).toList();
        Map<String, Duration> usual = queries.instances()
                .latestBizdate()
                .map(latest -> Maps.transformValues(queries.baselines().usual(tasks, latest), Usual::time))
                .orElse(Map.of());
        return new RequestPreview(
                plan,
                kept,
                warnings(plan),
                Estimate.of(
                        plan,
                        kept,
                        usual,
                        request.parallel().orElse(project.config().slots())));
    }

    /** Returns the id of the request, which from now on only that node runs. */
    public long submit(Project project, Request request, String requestedBy, long nodeId, RequestListener listener) {
        RequestPlan plan = plan(project, request);
        warnings(plan).forEach(listener::warned);
        return queue.requests().enqueue(project, request, plan, requestedBy, nodeId);
    }

    /**
     * Queues the latest date of each undated table that a backfill has set back, and returns whether there is any. A run,
     * or a backfill that was cancelled, only warns.
     */
    public boolean restoreUndatedTables(Project project, Request request, long id, RequestListener listener) {
        boolean active = queries.requests().isActive(id);
        Set<InstanceKey> reruns = new TreeSet<>();
        for (SetBackTable table : queries.requests().setBackBy(id)) {
            if (!active || request.kind() == Request.Kind.RUN) {
                listener.warned(table.describe() + "; run that again to bring it up to date");
            } else if (table.latestAppends()
                    || project.find(table.latest().task()).isEmpty()) {
                listener.warned(table.describe() + ", which cannot safely be run again");
            } else {
                listener.warned(table.describe() + ", which now runs again");
                reruns.add(table.latest());
            }
        }
        if (!reruns.isEmpty()) {
            RequestPlan plan = Planner.plan(project, reruns, Map.of());
            queue.requests().enqueueMore(id, project, request, plan);
        }
        return !reruns.isEmpty();
    }

    private static RequestPlan plan(Project project, Request request) {
        var selection = new Selection(
                request.tasks(), request.has(Request.Flag.UPSTREAM), request.has(Request.Flag.DOWNSTREAM));
        return Planner.plan(project, selection, request.from(), request.to(), request.params());
    }

    private List<String> warnings(RequestPlan plan) {
        Set<InstanceKey> missing = plan.instances().stream()
                .flatMap(planned -> planned.outside().stream())
                .collect(toCollection(TreeSet::new));
        queries.instances().findAll(missing).stream()
                .filter(view -> view.state().releasesChildren())
                .forEach(view -> missing.remove(view.key()));
        return missing.isEmpty()
                ? List.of()
                : List.of("not waiting for parents that are outside the selection and have not succeeded: "
                        + Wording.list(List.copyOf(missing), MOST_NAMED) + " (--upstream includes them)");
    }
}
