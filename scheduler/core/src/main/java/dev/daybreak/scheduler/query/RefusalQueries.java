package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static dev.daybreak.migrations.jooq.Tables.WORK_EDGE;

import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Instant;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Reads why an instance was not allowed to run. */
public record RefusalQueries(DSLContext db) {
    public record Refused(Refusal refusal, Instant at) {}

    /** The refusal with which its latest try ended, unless the instance has ended in another way since. */
    public Optional<Refused> last(long instanceId) {
        return db.select(TASK_INSTANCE.REFUSAL, TASK_INSTANCE.REFUSED_AT)
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.ID.eq(instanceId), TASK_INSTANCE.REFUSAL.isNotNull())
                .fetchOptional(row -> new Refused(StoredJson.read(row.value1(), Refusal.class), row.value2()));
    }

    /** The holes behind which a waiting instance was put back, as the newest request found them. */
    public Optional<Refusal> awaiting(long instanceId) {
        Condition behindHole = WORK.MISSING
                .isNotNull()
                .orExists(
                        DSL.selectOne().from(WORK_EDGE).where(WORK_EDGE.WORK_ID.eq(WORK.ID), WORK_EDGE.HOLE.isTrue()));
        return db.select(WORK.REFUSAL)
                .from(WORK)
                .where(WORK.INSTANCE_ID.eq(instanceId), WORK.OUTCOME.isNull(), WORK.REFUSAL.isNotNull())
                .and(WORK.READY.isFalse())
                .and(behindHole)
                .orderBy(WORK.REQUEST_ID.desc())
                .limit(1)
                .fetchOptional(row -> StoredJson.read(row.value1(), Refusal.class));
    }
}
