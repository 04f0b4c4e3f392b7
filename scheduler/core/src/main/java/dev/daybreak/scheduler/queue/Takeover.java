package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.NODE;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;

import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.node.NodeRegistry;
import dev.daybreak.scheduler.node.NodeView;
import dev.daybreak.scheduler.request.RequestState;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the attempts and requests of processes that have died or are stopping, and puts their scheduled work back in the
 * queue. Any process may do this at any time. Mistaking a live process for a dead one only costs a rerun, because an
 * attempt whose lease has ended can publish nothing.
 */
public final class Takeover {
    private static final Logger LOG = LoggerFactory.getLogger(Takeover.class);
    private static final long NO_NODE = -1;
    private static final Condition ORPHANED =
            DSL.notExists(DSL.selectOne().from(NODE).where(NODE.ID.eq(ATTEMPT.NODE_ID)));

    private final WorkQueue queue;
    private final Duration lease;

    Takeover(WorkQueue queue, Duration lease) {
        this.queue = queue;
        this.lease = lease;
    }

    /** For a command that reads the state and runs nothing, so that it never shows a dead process's work as running. */
    public void fromDeadNodes() {
        fromDeadNodes(NO_NODE);
    }

    /** @param self the caller's own node, which is alive whatever its lease says */
    public void fromDeadNodes(long self) {
        if (dead(queue.db(), self).isEmpty() && !queue.db().fetchExists(ATTEMPT, ATTEMPT.ENDING.isNull(), ORPHANED)) {
            return;
        }
        queue.run(change -> {
            for (NodeView node : dead(change.db(), self)) {
                LOG.info("Taking over from process {}, which has died or stopped answering", node.name());
                var lost = Outcome.Failed.lost("its process " + node.name() + " died or stopped answering");
                Leases.suspect(change, ATTEMPT.NODE_ID.eq(node.id()));
                evict(change, node.id(), RequestState.ABANDONED, lost);
            }
            var lost = Outcome.Failed.lost("its process had lost its lease");
            Leases.revoke(change, ORPHANED, lost, RetryPolicy.ONLY_FREE_RERUNS);
        });
    }

    /** For a process that is stopping in good order. */
    public void handOver(long nodeId, Outcome.Failed reason) {
        queue.run(change -> evict(change, nodeId, RequestState.CANCELLED, reason));
    }

    /** For attempts that the database says a process has, and that the process itself is not running. */
    public void release(Collection<Long> attemptIds, String why) {
        queue.run(change -> Leases.revoke(
                change, ATTEMPT.ID.in(attemptIds), Outcome.Failed.lost(why), RetryPolicy.ONLY_FREE_RERUNS));
    }

    /** Ends a node's requests, and gives its scheduled work to whoever asks next. */
    private static void evict(QueueChange change, long nodeId, RequestState state, Outcome.Failed failure) {
        change.db()
                .select(REQUEST.ID)
                .from(REQUEST)
                .where(REQUEST.NODE_ID.eq(nodeId))
                .fetch(REQUEST.ID)
                .forEach(id -> RequestSteps.abort(change, id, state, failure));
        Leases.revoke(change, ATTEMPT.NODE_ID.eq(nodeId), failure, RetryPolicy.ONLY_FREE_RERUNS);
        new NodeRegistry(change.db()).remove(nodeId);
    }

    private List<NodeView> dead(DSLContext db, long self) {
        return new NodeRegistry(db)
                .dead(lease).stream().filter(node -> node.id() != self).toList();
    }
}
