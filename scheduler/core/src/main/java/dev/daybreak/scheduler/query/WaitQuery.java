package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import dev.daybreak.scheduler.decision.Obstacles;
import dev.daybreak.scheduler.decision.Wait;
import dev.daybreak.scheduler.decision.WaitChains;
import dev.daybreak.scheduler.decision.WaitRule;
import dev.daybreak.scheduler.decision.WorkState;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.node.NodeRegistry;
import dev.daybreak.scheduler.node.NodeView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Gathers the facts from which {@link WaitChains} explains why instances wait. */
final class WaitQuery {
    /** The open work of some instances, and whatever that watches, at any depth. */
    private static final String CHAINS = """
            with recursive chain(request_id, instance_id) as (
                select request_id, instance_id from work where instance_id = any(array(select unnest({0}))) and outcome is null
                union
                select work.request_id, awaited
                from chain join work using (request_id, instance_id), unnest(array[work.stuck_on, work.waits_on]) awaited
                where awaited is not null and not work.running)
            select * from chain
            """;

    private WaitQuery() {}

    static Map<Long, Wait> explain(DSLContext db, List<Long> instances, Instant now) {
        List<NodeView> nodes = new NodeRegistry(db).live();
        Table<?> chain = DSL.table("(" + CHAINS + ") chain", DSL.val(instances.toArray(Long[]::new)));
        List<WaitChains.Link> links = db.select(TASK_INSTANCE, WORK, REQUEST.ID, REQUEST.NODE_ID)
                .from(chain)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(DSL.field("chain.instance_id", Long.class)))
                .join(REQUEST)
                .on(REQUEST.ID.eq(DSL.field("chain.request_id", Long.class)))
                .leftJoin(WORK)
                .on(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID), WORK.REQUEST_ID.eq(REQUEST.ID))
                .fetch(row -> new WaitChains.Link(
                        new WaitChains.Place(row.value3(), row.value1().getId()),
                        InstanceRows.key(row.value1()),
                        InstanceRows.state(row.value1(), false),
                        row.value1().getReason(),
                        Optional.ofNullable(row.value2())
                                .filter(work -> work.getId() != null)
                                .map(work -> work(work, row.value4(), nodes))));
        return WaitChains.explain(links, now);
    }

    /** @param owner the process that alone runs the work's request; without one, any server may */
    private static WaitChains.Work work(WorkRecord row, @Nullable Long owner, List<NodeView> nodes) {
        List<Optional<String>> hindrances = nodes.stream()
                .filter(node -> owner == null ? node.serves() : owner == node.id())
                .map(NodeView::hindrance)
                .toList();
        return new WaitChains.Work(
                new WorkState(
                        row.getOutcome() == null,
                        row.getRunning(),
                        row.getPaused() || row.getMissing() != null,
                        new Obstacles(row.getStuckOn(), row.getWaitsOn())),
                new WaitRule.Circumstances(row.getNotBefore(), row.getAwaitsInput(), row.getNote(), hindrances),
                owner != null,
                Optional.ofNullable(row.getRefusal())
                        .filter(unused -> row.getMissing() != null && !row.getPaused())
                        .map(stored -> StoredJson.read(stored, Refusal.class)));
    }
}
