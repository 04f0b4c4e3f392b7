package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import com.google.common.collect.Lists;
import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.instance.InstanceState;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Keeps work waiting behind the failures and blocks of tasks that the project no longer has. The graph has lost those
 * edges, but the data is still missing, and only {@code mark-success} says that the readers may do without it.
 */
record RemovedParents(QueueChange change, Project project) {
    private static final String ADD_EDGES = """
            insert into work_edge
            select work.id, edge.parent, true
            from unnest({1}::text[], {2}::date[], {3}::time[], {4}::bigint[]) as edge(task, bizdate, slot, parent)
            join task_instance using (task, bizdate, slot)
            join work on work.instance_id = task_instance.id and work.request_id = {0} and work.outcome is null
            on conflict (work_id, instance_id) do update set needs_success = true
            """;

    record Edge(InstanceKey waiter, long parentId) {}

    /** Adds edges from the request's work to the instances of the same date that should have written what it reads. */
    void holdBack(long requestId, RequestPlan plan) {
        List<KnownTask> removed = KnownTask.stored(change.db()).values().stream()
                .filter(known -> project.lacks(known.name()))
                .toList();
        List<Edge> edges = new ArrayList<>();
        for (KnownTask parent : removed) {
            Map<LocalDate, List<TaskInstanceRecord>> troubled = troubledDays(parent.name());
            for (PlannedInstance planned : troubled.isEmpty() ? List.<PlannedInstance>of() : plan.instances()) {
                List<TaskInstanceRecord> day = troubled.get(planned.key().bizdate());
                if (day != null && parent.feeds(project.task(planned.key().task()))) {
                    awaited(planned, day).stream()
                            .filter(RemovedParents::isTroubled)
                            .forEach(instance -> edges.add(new Edge(planned.key(), instance.getId())));
                }
            }
        }
        add(requestId, edges);
    }

    void add(long requestId, List<Edge> edges) {
        if (edges.isEmpty()) {
            return;
        }
        change.db()
                .execute(
                        ADD_EDGES,
                        DSL.val(requestId),
                        DSL.val(edges.stream().map(edge -> edge.waiter().task()).toArray(String[]::new)),
                        DSL.val(edges.stream()
                                .map(edge -> edge.waiter().bizdate().toString())
                                .toArray(String[]::new)),
                        DSL.val(edges.stream()
                                .map(edge -> edge.waiter().slot().toString())
                                .toArray(String[]::new)),
                        DSL.val(edges.stream().map(Edge::parentId).toArray(Long[]::new)));
        change.touch(Lists.transform(edges, Edge::parentId));
    }

    /** All instances, in the order of their times, of each date on which one of them failed or is blocked. */
    private Map<LocalDate, List<TaskInstanceRecord>> troubledDays(String task) {
        Condition ofTask = TASK_INSTANCE.TASK.eq(task);
        return change.db()
                .selectFrom(TASK_INSTANCE)
                .where(ofTask)
                .and(TASK_INSTANCE.BIZDATE.in(DSL.select(TASK_INSTANCE.BIZDATE)
                        .from(TASK_INSTANCE)
                        .where(ofTask, TASK_INSTANCE.OUTCOME.in("FAILED", "BLOCKED"))))
                .orderBy(TASK_INSTANCE.SCHEDULED_AT)
                .fetchGroups(TASK_INSTANCE.BIZDATE, row -> row);
    }

    /** As in the graph, a task that runs several times a day needs only the parent's latest instance, or else its first. */
    private List<TaskInstanceRecord> awaited(PlannedInstance child, List<TaskInstanceRecord> day) {
        if (project.task(child.key().task()).occurrences(child.key().bizdate()).size() == 1) {
            return day;
        }
        Instant due = child.occurrence().dueAt(project.config().timezone());
        return List.of(day.stream()
                .filter(parent -> !parent.getScheduledAt().isAfter(due))
                .reduce((earlier, later) -> later)
                .orElse(day.get(0)));
    }

    private static boolean isTroubled(TaskInstanceRecord instance) {
        return instance.getOutcome() != null
                && !InstanceState.valueOf(instance.getOutcome()).releasesChildren();
    }
}
