package dev.daybreak.scheduler.audit;

import static dev.daybreak.migrations.jooq.Tables.AUDIT_ENTRY;

import java.time.Instant;
import org.jooq.DSLContext;

/** Files what people did to a renamed task under its new name, and enters the rename, in the caller's transaction. */
public final class AuditRename {
    private AuditRename() {}

    public static void apply(DSLContext tx, String from, String to, Instant now) {
        tx.update(AUDIT_ENTRY)
                .set(AUDIT_ENTRY.TASK, to)
                .where(AUDIT_ENTRY.TASK.eq(from))
                .execute();
        new AuditTrail(tx, now).add(new Actor("daybreak", "took over the history of " + from), "rename", to);
    }
}
