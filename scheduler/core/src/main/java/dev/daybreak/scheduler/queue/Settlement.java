package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.WORK;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.daybreak.scheduler.decision.Obstacles;
import dev.daybreak.scheduler.decision.Predecessor;
import dev.daybreak.scheduler.decision.WaitRule;
import dev.daybreak.scheduler.decision.WorkState;
import dev.daybreak.scheduler.instance.InstanceState;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.DSLContext;

/**
 * Keeps up to date what each piece of work is waiting for. {@link WaitRule#obstacles} decides that, and the answer is
 * stored with the work, so that a claim need not walk the graph. When an instance changes, the work that waits for it
 * is judged again. If that changes how this work looks to its own followers, they are judged next, and so on.
 */
record Settlement(DSLContext db) {

    /** A request may hold a million instances, so their edges are read for this many at a time. */
    private static final int BATCH = 5_000;

    // A row for each edge, or one for work that has none. The instance is read by a subquery, since a join would let a
    // planner without statistics start from all instances. Work that comes later in the order, as a hole may, is
    // judged like another request's, so that no two pieces of work can wait for each other's turn.
    private static final String EDGES = """
            select waiter.id, waiter.instance_id, waiter.outcome, waiter.running, waiter.stuck_on,
                   waiter.paused or waiter.missing is not null as paused, waiter.waits_on, edge.instance_id as earlier_instance_id, edge.needs_success,
                   (select coalesce(outcome, 'WAITING') from task_instance where id = edge.instance_id) as last_state,
                   earlier.ordinal, earlier.outcome as earlier_outcome, earlier.running as earlier_running,
                   earlier.paused or earlier.missing is not null as earlier_paused,
                   earlier.stuck_on as earlier_stuck_on,
                   earlier.waits_on as earlier_waits_on
            from work waiter
            left join work_edge edge on edge.work_id = waiter.id
            left join work earlier on earlier.instance_id = edge.instance_id and earlier.request_id = waiter.request_id
                                  and earlier.ordinal < waiter.ordinal
            where %s = any(array(select unnest(?::bigint[])))
            """;
    private static final String EDGES_OF_WORK = EDGES.formatted("waiter.id");
    private static final String EDGES_TO_INSTANCES = EDGES.formatted("edge.instance_id");

    private static final String STORE = """
            update work set stuck_on = chosen.stuck_on, waits_on = chosen.waits_on
            from unnest(?::bigint[], ?::bigint[], ?::bigint[]) as chosen(id, stuck_on, waits_on)
            where work.id = chosen.id
            """;

    private record Waiter(long workId, long instanceId, WorkState state) {}

    /** For a request that has new work. Returns the instances whose work now looks different to its followers. */
    List<Long> reviewRequest(long requestId) {
        return review(db.select(WORK.ID)
                .from(WORK)
                .where(WORK.REQUEST_ID.eq(requestId))
                .orderBy(WORK.ORDINAL)
                .fetch(WORK.ID));
    }

    /** This comes to an end, because within a request all edges point backwards in its order. */
    void spreadFrom(Collection<Long> instanceIds) {
        Collection<Long> changed = instanceIds;
        while (!changed.isEmpty()) {
            changed = review(upsetBy(changed));
        }
    }

    private Set<Long> upsetBy(Collection<Long> instanceIds) {
        Set<Long> upset = new HashSet<>();
        for (List<Long> batch : Iterables.partition(instanceIds, BATCH)) {
            edges(EDGES_TO_INSTANCES, batch).forEach((waiter, changed) -> {
                if (changed.stream()
                        .anyMatch(each -> WaitRule.upsets(each, waiter.state().obstacles()))) {
                    upset.add(waiter.workId());
                }
            });
        }
        return upset;
    }

    private List<Long> review(Collection<Long> workIds) {
        List<Long> lookDifferent = new ArrayList<>();
        for (List<Long> batch : Iterables.partition(workIds, BATCH)) {
            Map<Long, Obstacles> moved = new LinkedHashMap<>();
            edges(EDGES_OF_WORK, batch).forEach((waiter, predecessors) -> {
                WorkState before = waiter.state();
                WorkState after = before.behind(WaitRule.obstacles(predecessors));
                if (!after.equals(before)) {
                    moved.put(waiter.workId(), after.obstacles());
                }
                if (!after.looksLike(before)) {
                    lookDifferent.add(waiter.instanceId());
                }
            });
            store(moved);
        }
        return lookDifferent;
    }

    private void store(Map<Long, Obstacles> chosen) {
        if (!chosen.isEmpty()) {
            db.execute(
                    STORE,
                    chosen.keySet().toArray(Long[]::new),
                    chosen.values().stream().map(Obstacles::stuckOn).toArray(Long[]::new),
                    chosen.values().stream().map(Obstacles::waitsOn).toArray(Long[]::new));
        }
    }

    /** This reads through JDBC, since making a jOOQ record of each edge would add seconds to queueing a large day. */
    private Map<Waiter, List<Predecessor>> edges(String query, List<Long> ids) {
        return db.connectionResult(connection -> {
            Map<Waiter, List<Predecessor>> edges = new HashMap<>();
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                statement.setObject(1, Longs.toArray(ids));
                ResultSet row = statement.executeQuery();
                while (row.next()) {
                    var waiter = new Waiter(row.getLong("id"), row.getLong("instance_id"), state(row, ""));
                    List<Predecessor> predecessors = edges.computeIfAbsent(waiter, unused -> new ArrayList<>());
                    if (row.getObject("earlier_instance_id") != null) {
                        predecessors.add(predecessor(row));
                    }
                }
            }
            return edges;
        });
    }

    private static Predecessor predecessor(ResultSet row) throws SQLException {
        return new Predecessor(
                row.getLong("earlier_instance_id"),
                row.getBoolean("needs_success"),
                Optional.ofNullable(row.getString("last_state")).map(InstanceState::valueOf),
                row.getObject("ordinal") == null
                        ? Optional.empty()
                        : Optional.of(new Predecessor.Queued(row.getInt("ordinal"), state(row, "earlier_"))));
    }

    private static WorkState state(ResultSet row, String prefix) throws SQLException {
        return new WorkState(
                row.getString(prefix + "outcome") == null,
                row.getBoolean(prefix + "running"),
                row.getBoolean(prefix + "paused"),
                new Obstacles(
                        row.getObject(prefix + "stuck_on", Long.class),
                        row.getObject(prefix + "waits_on", Long.class)));
    }
}
