package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.migrations.jooq.tables.records.WorkRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.QueuedWork;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The columns and conditions by which the queries and the queue find instances. */
public final class InstanceRows {
    /** Whether some request has yet to run the instance. */
    public static final Condition HAS_OPEN_WORK =
            DSL.exists(DSL.selectOne().from(WORK).where(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID), WORK.OUTCOME.isNull()));

    private InstanceRows() {}

    /** It also reads a row of plain SQL that has columns of these names. */
    public static InstanceKey key(org.jooq.Record row) {
        return new InstanceKey(
                row.get(TASK_INSTANCE.TASK),
                row.get(TASK_INSTANCE.BIZDATE, LocalDate.class),
                row.get(TASK_INSTANCE.SLOT, LocalTime.class));
    }

    public static QueuedWork work(WorkRecord work, InstanceKey key) {
        return new QueuedWork(
                work.getId(),
                work.getRequestId(),
                work.getInstanceId(),
                key,
                List.of(work.getOwners()),
                work.getReplay());
    }

    /**
     * The row holds only how the instance last ended. Running and waiting are derived, so that withdrawing a request's
     * work returns its instances to what they were.
     */
    static InstanceState state(TaskInstanceRecord instance, boolean hasOpenWork) {
        if (instance.getRunningAttempt() != null) {
            return InstanceState.RUNNING;
        }
        return hasOpenWork || instance.getOutcome() == null
                ? InstanceState.WAITING
                : InstanceState.valueOf(instance.getOutcome());
    }

    public static Condition is(InstanceKey key) {
        return TASK_INSTANCE
                .TASK
                .eq(key.task())
                .and(TASK_INSTANCE.BIZDATE.eq(key.bizdate()))
                .and(TASK_INSTANCE.SLOT.eq(key.slot()));
    }

    /** Takes three bind values, however many keys there are. */
    public static Condition isOneOf(Collection<InstanceKey> keys) {
        return DSL.condition(
                "({0}, {1}, {2}) in (select * from unnest({3}::text[], {4}::date[], {5}::time[]))",
                TASK_INSTANCE.TASK,
                TASK_INSTANCE.BIZDATE,
                TASK_INSTANCE.SLOT,
                DSL.val(keys.stream().map(InstanceKey::task).toArray(String[]::new)),
                DSL.val(keys.stream().map(key -> key.bizdate().toString()).toArray(String[]::new)),
                DSL.val(keys.stream().map(key -> key.slot().toString()).toArray(String[]::new)));
    }

    /**
     * Takes one bind value, however many ids there are. That value arrives as text, and without the subquery PostgreSQL
     * may parse it again for each row that it scans.
     */
    public static Condition among(Field<Long> column, Collection<Long> ids) {
        return DSL.condition("{0} = any(array(select unnest({1})))", column, DSL.val(ids.toArray(Long[]::new)));
    }
}
