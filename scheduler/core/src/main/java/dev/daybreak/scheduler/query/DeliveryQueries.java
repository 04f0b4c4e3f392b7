package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.DELIVERY;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.Set;
import org.jooq.DSLContext;

/** Reads what instances have sent, or are about to send, out of the warehouse. */
public record DeliveryQueries(DSLContext db) {
    /** Whether an instance has added rows to an outside table, or may have. */
    public boolean hasAppended(long instanceId, String target) {
        return db.fetchExists(
                DELIVERY,
                DELIVERY.INSTANCE_ID.eq(instanceId),
                DELIVERY.TARGET.eq(target),
                DELIVERY.REPLACED.isNull(),
                DELIVERY.STATE.ne("OWED"));
    }

    /** What later instances replace at a target. Those that ran ahead of their time do not count. */
    public ListMultimap<InstanceKey, PartitionFilter> replacedLater(InstanceKey key, String target) {
        ListMultimap<InstanceKey, PartitionFilter> later =
                MultimapBuilder.treeKeys().arrayListValues().build();
        db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT, DELIVERY.REPLACED)
                .from(DELIVERY)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(DELIVERY.INSTANCE_ID))
                .where(DELIVERY.TARGET.eq(target), DELIVERY.REPLACED.isNotNull(), TASK_INSTANCE.RAN_AHEAD.isFalse())
                .and(TASK_INSTANCE
                        .BIZDATE
                        .gt(key.bizdate())
                        .or(TASK_INSTANCE
                                .TASK
                                .eq(key.task())
                                .and(TASK_INSTANCE.BIZDATE.eq(key.bizdate()))
                                .and(TASK_INSTANCE.SLOT.gt(key.slot()))))
                .forEach(row -> later.put(InstanceRows.key(row), StoredJson.read(row.value4(), PartitionFilter.class)));
        return later;
    }

    /** Whether a request has yet to run all of some instances. */
    public boolean willRun(long requestId, Set<InstanceKey> keys) {
        return db.fetchCount(
                        WORK.join(TASK_INSTANCE).on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID)),
                        WORK.REQUEST_ID.eq(requestId),
                        WORK.OUTCOME.isNull(),
                        InstanceRows.isOneOf(keys))
                == keys.size();
    }
}
