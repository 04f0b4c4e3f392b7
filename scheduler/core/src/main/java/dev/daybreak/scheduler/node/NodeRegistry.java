package dev.daybreak.scheduler.node;

import static dev.daybreak.migrations.jooq.Tables.NODE;

import dev.daybreak.migrations.jooq.tables.records.NodeRecord;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The processes that have taken a {@link NodeLease}. Leases go by the database's clock, the only one that all share. */
public record NodeRegistry(DSLContext db) {

    public static NodeRegistry of(StateDatabase state) {
        return new NodeRegistry(state.dsl());
    }

    /** Oldest first. */
    public List<NodeView> live() {
        return db.selectFrom(NODE)
                .where(NODE.LEASE_UNTIL.gt(DSL.currentInstant()))
                .orderBy(NODE.ID)
                .fetch(NodeRegistry::node);
    }

    /** The live processes that run the schedule. */
    public List<NodeView> servers() {
        return live().stream().filter(NodeView::serves).toList();
    }

    /** Whether some server has this version of the project, and has not yet been taken for dead. */
    public boolean anyServes(String projectVersion) {
        return db.fetchExists(NODE, NODE.PROJECT_VERSION.eq(projectVersion));
    }

    /** The processes whose lease has run out, or that are known to be gone. */
    public List<NodeView> dead(Duration lease) {
        // After the database itself was down, everybody gets a whole lease to come back.
        Field<Boolean> expired = DSL.field(
                "greatest({0}, pg_postmaster_start_time() + {1} * interval '1 millisecond') < now()",
                Boolean.class, NODE.LEASE_UNTIL, DSL.val(lease.toMillis()));
        Field<Boolean> disconnected =
                DSL.field("not exists (select from pg_stat_get_activity({0}))", Boolean.class, NODE.SESSION_PID);
        return db.select(NODE, expired, disconnected).from(NODE).fetch().stream()
                .filter(row -> row.value2() || (row.value3() && isGoneFromThisHost(row.value1())))
                .map(row -> node(row.value1()))
                .toList();
    }

    /** Call it in the transaction that has ended the process's requests and attempts. */
    public void remove(long id) {
        db.deleteFrom(NODE).where(NODE.ID.eq(id)).execute();
    }

    /** Spares the wait for a lease to end. Containers may share a host name, so this alone proves nothing. */
    private static boolean isGoneFromThisHost(NodeRecord node) {
        return node.getHost().equals(NodeLease.HOST)
                && ProcessHandle.of(node.getPid()).isEmpty();
    }

    private static NodeView node(NodeRecord row) {
        return new NodeView(
                row.getId(),
                row.getPid() + "@" + row.getHost(),
                row.getProjectVersion() != null,
                row.getStartedAt(),
                row.getSlots(),
                Optional.ofNullable(row.getHindrance()));
    }
}
