package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.HELD_DATA;
import static dev.daybreak.migrations.jooq.Tables.PENDING_EXPORT;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Keeps an instance's change set in the database between attempts. That is needed in two cases: while a check holds its
 * data back, and while its tables are published but its UNLOADs are not yet delivered.
 */
record Holds(DSLContext db) {

    /** @param parents the instances that the held one follows without reading their tables */
    record Held(ChangeSet changes, List<String> parents, Derivation derivation) {}

    void hold(Lease lease, Held held, Instant now) {
        db.insertInto(HELD_DATA)
                .set(HELD_DATA.INSTANCE_ID, lease.work().instanceId())
                .set(HELD_DATA.ATTEMPT_ID, lease.attemptId())
                .set(HELD_DATA.CHANGE_SET, held.changes().toJson())
                .set(HELD_DATA.PARENTS, held.parents().toArray(String[]::new))
                .set(HELD_DATA.DERIVATION, StoredJson.write(held.derivation()))
                .set(HELD_DATA.HELD_AT, now)
                .execute();
    }

    Optional<Held> find(long instanceId) {
        return db.fetchOptional(HELD_DATA, HELD_DATA.INSTANCE_ID.eq(instanceId))
                .map(row -> new Held(
                        ChangeSet.fromJson(row.getChangeSet()),
                        List.of(row.getParents()),
                        row.getDerivation() == null
                                ? Derivation.NONE
                                : StoredJson.read(row.getDerivation(), Derivation.class)));
    }

    void oweExports(long instanceId, ChangeSet changes) {
        db.insertInto(PENDING_EXPORT)
                .set(PENDING_EXPORT.INSTANCE_ID, instanceId)
                .set(PENDING_EXPORT.CHANGE_SET, changes.toJson())
                .execute();
    }

    /**
     * Gives up the instance's undelivered UNLOADs and clears its stale mark, since the instance is about to be
     * recomputed. Does nothing if the lease has ended.
     */
    void forgoExports(Lease lease) {
        db.execute("""
                with forgone as (
                    delete from pending_export
                    where instance_id in (select instance_id from attempt where id = ? and ending is null)
                    returning instance_id)
                update task_instance set stale_reason = null where id in (select * from forgone)
                """, lease.attemptId());
    }

    /**
     * Forgets the instance's held data and its undelivered UNLOADs. Returns their change sets, so that their files can
     * be deleted after the commit.
     */
    List<ChangeSet> release(long instanceId) {
        return db.fetch("""
                        with held as (delete from held_data where instance_id = {0} returning change_set),
                             owed as (delete from pending_export where instance_id = {0} returning change_set)
                        select * from held union all select * from owed
                        """, DSL.val(instanceId)).map(row -> ChangeSet.fromJson(row.get(0, String.class)));
    }
}
