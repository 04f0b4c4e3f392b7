package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import com.google.common.collect.Lists;
import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.query.InstanceRows;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Keeps readers waiting behind a failed or blocked instance whose task has since been removed from the project. The
 * graph no longer has that edge, but the data is still missing. Only {@code mark-success} says that the readers may do
 * without it.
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

    // An attempt that is still running may yet fail. The search goes on through what waits and was removed as well.
    private static final String QUEUED_BEHIND = """
            with recursive behind(id, parent) as (
                select id, id from task_instance
                where task = any({0}) and (outcome in ('FAILED', 'BLOCKED') or running_attempt is not null)
                union
                select work.instance_id, behind.parent
                from behind
                join task_instance link on link.id = behind.id and link.task <> all({1})
                join work_edge edge on edge.instance_id = behind.id and edge.needs_success
                join work on work.id = edge.work_id and work.outcome is null)
            select task, bizdate, slot, parent from behind join task_instance using (id) where task = any({1})
            """;

    record Edge(InstanceKey waiter, long parentId) {}

    /** Adds the edges for a run or a backfill. A task that allows missing input gets none, and so goes ahead. */
    void holdBack(long requestId, RequestPlan plan) {
        add(
                requestId,
                edges(plan).stream()
                        .filter(edge ->
                                !project.task(edge.waiter().task()).options().allowsMissingInput())
                        .toList());
    }

    /**
     * The edges to keep: those by which any request's work waits for a removed task now, and new ones from the plan's
     * instances that read such a task's output.
     */
    List<Edge> edges(RequestPlan plan) {
        List<String> removed = change.queries().instances().removedFrom(project);
        if (removed.isEmpty()) {
            return List.of();
        }
        Set<Edge> edges = new HashSet<>(change.db()
                .fetch(
                        QUEUED_BEHIND,
                        DSL.val(removed.toArray(String[]::new)),
                        DSL.val(project.tasks().stream().map(Task::name).toArray(String[]::new)))
                .map(row -> new Edge(InstanceRows.key(row), row.get("parent", Long.class))));
        KnownTask.stored(change.db()).values().stream()
                .filter(known -> removed.contains(known.name()))
                .forEach(parent -> edges.addAll(fromReaders(parent, plan)));
        return List.copyOf(edges);
    }

    private List<Edge> fromReaders(KnownTask parent, RequestPlan plan) {
        Map<LocalDate, List<TaskInstanceRecord>> troubled = troubledDays(parent.name());
        if (troubled.isEmpty()) {
            return List.of();
        }
        List<Edge> edges = new ArrayList<>();
        for (PlannedInstance planned : plan.instances()) {
            List<TaskInstanceRecord> day = troubled.get(planned.key().bizdate());
            if (day != null && parent.feeds(project.task(planned.key().task()))) {
                awaited(planned, day).stream()
                        .filter(RemovedParents::isTroubled)
                        .forEach(instance -> edges.add(new Edge(planned.key(), instance.getId())));
            }
        }
        return edges;
    }

    /** Edges of instances that the request does not have to run are left out. */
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

    /**
     * As in the graph, a task that runs several times a day needs only the parent's latest instance, or else its first.
     */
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
