package dev.daybreak.scheduler.audit;

import static dev.daybreak.migrations.jooq.Tables.AUDIT_ENTRY;

import dev.daybreak.project.calendar.InstanceKey;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Reads the audit trail. */
public record AuditQueries(DSLContext db) {

    /** What was done to an instance, newest first. */
    public List<AuditEntry> of(InstanceKey key) {
        return newestFirst(
                AUDIT_ENTRY
                        .TASK
                        .eq(key.task())
                        .and(AUDIT_ENTRY.BIZDATE.eq(key.bizdate()))
                        .and(AUDIT_ENTRY.SLOT.eq(key.slot())),
                Integer.MAX_VALUE);
    }

    /** What was done to a task or any of its instances, newest first. */
    public List<AuditEntry> of(String task, int most) {
        return newestFirst(AUDIT_ENTRY.TASK.eq(task), most);
    }

    public List<AuditEntry> recent(int most) {
        return newestFirst(DSL.noCondition(), most);
    }

    private List<AuditEntry> newestFirst(Condition condition, int most) {
        return db.selectFrom(AUDIT_ENTRY)
                .where(condition)
                .orderBy(AUDIT_ENTRY.ID.desc())
                .limit(most)
                .fetch(row -> new AuditEntry(
                        row.getActedAt(),
                        new Actor(row.getActor(), row.getReason()),
                        row.getAction(),
                        row.getTask(),
                        Optional.ofNullable(row.getBizdate())
                                .map(date -> new InstanceKey(row.getTask(), date, row.getSlot()))));
    }
}
