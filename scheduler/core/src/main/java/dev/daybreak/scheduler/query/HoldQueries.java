package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.HELD_DATA;
import static dev.daybreak.migrations.jooq.Tables.PENDING_EXPORT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Reads the change sets that outlive their attempts, because a check holds them back or their UNLOADs are owed. */
public record HoldQueries(DSLContext db) {

    public Optional<ChangeSet> held(InstanceKey key) {
        return db.select(HELD_DATA.CHANGE_SET)
                .from(HELD_DATA)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(HELD_DATA.INSTANCE_ID))
                .where(InstanceRows.is(key))
                .fetchOptional(row -> ChangeSet.fromJson(row.value1()));
    }

    public SortedMap<InstanceKey, ChangeSet> heldByInstance() {
        return new TreeMap<>(
                db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT, HELD_DATA.CHANGE_SET)
                        .from(HELD_DATA)
                        .join(TASK_INSTANCE)
                        .on(TASK_INSTANCE.ID.eq(HELD_DATA.INSTANCE_ID))
                        .fetchMap(InstanceRows::key, row -> ChangeSet.fromJson(row.value4())));
    }

    /** For each table, the instances whose writes to it are held, in order. */
    public ListMultimap<TableName, InstanceKey> holdersByTable() {
        ListMultimap<TableName, InstanceKey> holders = ArrayListMultimap.create();
        heldByInstance().forEach((key, changes) -> changes.tables().forEach(edit -> holders.put(edit.table(), key)));
        return holders;
    }

    /** The published change set of an instance whose UNLOADs are owed. */
    public Optional<ChangeSet> owedExports(long instanceId) {
        return db.fetchOptional(PENDING_EXPORT, PENDING_EXPORT.INSTANCE_ID.eq(instanceId))
                .map(row -> ChangeSet.fromJson(row.getChangeSet()));
    }

    /** Those of both kinds, whose staged files must be kept. */
    public List<ChangeSet> all() {
        // One statement, so that a hold that is approved meanwhile is seen in one table or the other.
        return db.select(HELD_DATA.CHANGE_SET)
                .from(HELD_DATA)
                .unionAll(DSL.select(PENDING_EXPORT.CHANGE_SET).from(PENDING_EXPORT))
                .fetch(row -> ChangeSet.fromJson(row.value1()));
    }
}
