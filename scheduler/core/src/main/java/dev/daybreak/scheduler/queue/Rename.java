package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.KNOWN_TASK;
import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.REQUEST_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.TASK_PAUSE;
import static dev.daybreak.migrations.jooq.Tables.TASK_SPAN;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.scheduler.alert.outbox.AlertRename;
import dev.daybreak.scheduler.audit.AuditRename;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.quality.QualityRename;
import dev.daybreak.scheduler.query.InstanceRows;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.watermark.WatermarkRename;
import java.util.List;
import java.util.Objects;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/**
 * Moves everything that is stored under a task's old name to its new one: instances, check results, alerts, pauses and
 * watermarks.
 */
record Rename(String from, String to) {
    /**
     * The schedule may already have created instances under the new name. Where the old name has one for the same time,
     * the new one is deleted, and work that waited for it waits for the old one.
     */
    private static final String DROP_DOUBLES = """
            with doubles as (
                select newer.id, older.id as kept
                from task_instance newer join task_instance older using (bizdate, slot)
                where older.task = {0} and newer.task = {1}),
            moved as (
                insert into work_edge
                select work_id, kept, needs_success from work_edge join doubles on doubles.id = work_edge.instance_id
                where work_id not in (select id from work where instance_id in (select id from doubles))
                on conflict do nothing),
            dropped as (delete from task_instance where id in (select id from doubles))
            select id from doubles union all select kept from doubles
            """;

    // An edge that carries no data is stored under its parent instance's name, such as "orders 20221001".
    private static final String NAMES_AN_INSTANCE =
            "(starts_with(name, {0}) and substr(name, length({0}) + 1) ~ '^ [0-9]+( [0-9:]+)?$')";
    private static final String NEW_NAME = "({1} || substr(name, length({0}) + 1))";
    private static final String ACCESSES = """
            update instance_access set name = %2$s
            where %1$s and (instance_id, kind, %2$s) not in (
                select instance_id, kind, name from instance_access where starts_with(name, {1} || ' '))
            """.formatted(NAMES_AN_INSTANCE, NEW_NAME);
    private static final String HELD_PARENTS = """
            update held_data
            set parents = array(select distinct case when %s then %s else name end from unnest(parents) name)
            """.formatted(NAMES_AN_INSTANCE, NEW_NAME);

    // A request that is resumed must still name the task, which decides how its snapshots are treated.
    private static final String REQUESTED_TASKS = """
            update request
            set options = jsonb_set(options, array['tasks'], to_jsonb(
                array_replace(array(select jsonb_array_elements_text(options -> 'tasks')), {0}::text, {1}::text)))
            where options -> 'tasks' @> to_jsonb({0}::text)
            """;

    /** The runs and backfills under way that still have to run the task under its old name. */
    List<Long> activeRequests(DSLContext db) {
        return db.selectDistinct(REQUEST.ID)
                .from(REQUEST)
                .join(WORK)
                .on(WORK.REQUEST_ID.eq(REQUEST.ID), WORK.OUTCOME.isNull())
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                .where(REQUEST.NODE_ID.isNotNull(), TASK_INSTANCE.TASK.eq(from))
                .fetch(REQUEST.ID);
    }

    void apply(QueueChange change) {
        DSLContext db = change.db();
        stopWhatUsesTheOldName(change);
        change.touch(db.fetch(DROP_DOUBLES, DSL.val(from), DSL.val(to)).getValues(0, Long.class));

        // Every table that is keyed by a task's name belongs in this list.
        db.update(TASK_INSTANCE)
                .set(TASK_INSTANCE.TASK, to)
                .where(TASK_INSTANCE.TASK.eq(from))
                .execute();
        db.update(REQUEST_INSTANCE)
                .set(REQUEST_INSTANCE.TASK, to)
                .where(REQUEST_INSTANCE.TASK.eq(from))
                .execute();
        db.execute(REQUESTED_TASKS, DSL.val(from), DSL.val(to));
        moveRow(db, KNOWN_TASK.TASK);
        moveRow(db, TASK_PAUSE.TASK);
        moveRow(db, TASK_SPAN.TASK);
        change.refusals().reconsiderAll();
        db.execute(ACCESSES, DSL.val(from), DSL.val(to));
        db.execute(HELD_PARENTS, DSL.val(from), DSL.val(to));
        WatermarkRename.apply(db, from, to);
        QualityRename.apply(db, from, to);
        AlertRename.apply(db, from, to);
        AuditRename.apply(db, from, to, change.now());

        change.transitions().applyPauses();
    }

    /** For a table of this package that has one row for each task. The old name's row replaces the new name's. */
    private void moveRow(DSLContext db, TableField<?, String> task) {
        Table<?> table = Objects.requireNonNull(task.getTable());
        if (db.fetchExists(table, task.eq(from))) {
            db.deleteFrom(table).where(task.eq(to)).execute();
            db.update(table).set(task, to).where(task.eq(from)).execute();
        }
    }

    /**
     * An attempt or a request that has the old version of the project would store its results under the old name. A
     * scheduled attempt starts again, without using up a retry.
     */
    private void stopWhatUsesTheOldName(QueueChange change) {
        // Claims go without the queue's lock, but pass over rows that are locked.
        change.db()
                .selectOne()
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.TASK.eq(from), InstanceRows.HAS_OPEN_WORK)
                .forNoKeyUpdate()
                .execute();
        var renamed = Outcome.Failed.stopped(AttemptEnding.INTERRUPTED, "interrupted: " + this);
        activeRequests(change.db()).forEach(id -> RequestSteps.abort(change, id, RequestState.CANCELLED, renamed));
        Leases.revoke(
                change, TASK_INSTANCE.TASK.eq(from), Outcome.Failed.lost(toString()), RetryPolicy.ONLY_FREE_RERUNS);
    }

    @Override
    public String toString() {
        return from + " was renamed to " + to;
    }
}
