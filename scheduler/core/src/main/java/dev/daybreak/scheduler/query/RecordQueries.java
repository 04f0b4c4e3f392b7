package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.INSTANCE_ACCESS;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.TaskSpan;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record3;
import org.jooq.SelectConditionStep;
import org.jooq.impl.DSL;

/**
 * Reads the {@link InstanceRecord}s and related facts that tell whether a task's inputs have been published. Every
 * attempt asks for them, so each answer takes a single statement. In a trial, the records in {@code supposed} take the
 * place of the stored ones.
 */
public record RecordQueries(DSLContext db, Supposed supposed) {
    // A row that has never ended and that no request wants stands for nothing, and is left out.
    private static final String RECORDS = """
            select * from (
                select task, bizdate, slot, outcome, excused, clock_at, ran_ahead, stale_reason is not null and not excused as stale,
                       (select true from instance_access where instance_id = task_instance.id limit 1) as published,
                       (select true from work where instance_id = task_instance.id and outcome is null limit 1) as open
                from task_instance where %s) found
            where outcome is not null or open
            """;
    private static final String BETWEEN = RECORDS.formatted("task = ? and bizdate between ?::date and ?::date");
    private static final String WITH_TROUBLE = RECORDS.formatted("""
            task = ? and (bizdate >= ?::date or coalesce(outcome, '') not in ('SUCCEEDED', 'SKIPPED') or stale_reason is not null)
            and bizdate <= ?::date""");
    private static final String FAILED_OR_BLOCKED = RECORDS.formatted("task = ? and outcome in ('FAILED', 'BLOCKED')");
    private static final String ON_DATE = RECORDS.formatted("task = any(?::text[]) and bizdate = ?::date");

    /** Both dates are included. */
    public List<InstanceRecord> between(String task, LocalDate from, LocalDate to) {
        return supposed.records(fetch(BETWEEN, task, from.toString(), to.toString()), within(List.of(task), from, to));
    }

    /** Returns what {@link #between} does, and also all earlier instances that are stale or have not succeeded. */
    public List<InstanceRecord> betweenOrInTrouble(String task, LocalDate from, LocalDate to) {
        return supposed.records(
                fetch(WITH_TROUBLE, task, from.toString(), to.toString()), within(List.of(task), from, to));
    }

    /** The tasks, present or removed, that a table's readers wait for. */
    public List<String> scheduledWriters(TableName table) {
        return db.fetch("select task from known_task where outputs @> array[?::text] and not manual", table.toString())
                .getValues(0, String.class);
    }

    public List<InstanceRecord> failedOrBlocked(String task) {
        return supposed.records(fetch(FAILED_OR_BLOCKED, task), key -> false);
    }

    public List<InstanceRecord> on(Collection<String> tasks, LocalDate bizdate) {
        return supposed.records(
                fetch(ON_DATE, tasks.toArray(String[]::new), bizdate.toString()), within(tasks, bizdate, bizdate));
    }

    public Optional<InstanceRecord> find(InstanceKey key) {
        return on(List.of(key.task()), key.bizdate()).stream()
                .filter(found -> found.key().equals(key))
                .findFirst();
    }

    public TaskSpan span(String task) {
        var row = db.fetchSingle("""
                select task_span.first_date, forgotten_through, task_watermark.first_date as served_from, watermark
                from (select ?::text as task) asked left join task_span using (task) left join task_watermark using (task)
                """, task);
        return new TaskSpan(
                Optional.ofNullable(row.get("first_date", LocalDate.class)),
                Optional.ofNullable(row.get("forgotten_through", LocalDate.class)),
                requireNonNullElse(row.get("served_from", LocalDate.class), LocalDate.MAX),
                requireNonNullElse(row.get("watermark", Instant.class), Instant.MIN));
    }

    /** The task's latest bizdate before a date on which an instance has succeeded. */
    public Optional<LocalDate> lastSuccessBefore(String task, LocalDate date) {
        return db.select(DSL.max(TASK_INSTANCE.BIZDATE))
                .from(TASK_INSTANCE)
                .where(
                        TASK_INSTANCE.TASK.eq(task),
                        TASK_INSTANCE.BIZDATE.lt(date),
                        TASK_INSTANCE.OUTCOME.eq(InstanceState.SUCCEEDED.name()))
                .fetchOptional(0, LocalDate.class);
    }

    /**
     * Returns the same task's latest published instance, if that is later than this one. Runs ahead of their time do
     * not count.
     */
    public Optional<InstanceKey> lastPublishedAfter(InstanceKey key) {
        return publishedAfter(key, DSL.noCondition())
                .orderBy(TASK_INSTANCE.BIZDATE.desc(), TASK_INSTANCE.SLOT.desc())
                .limit(1)
                .fetchOptional(InstanceRows::key);
    }

    /** Whether the instance was last published by a request that gave variables values of its own. */
    public boolean ranWithParams(long instanceId) {
        return db.fetchOptional("""
                select options -> 'params' <> '{}' from attempt join request on request.id = request_id
                where instance_id = ? and ending = 'SUCCEEDED' order by number desc limit 1""", instanceId)
                .map(row -> row.get(0, Boolean.class))
                .orElse(false);
    }

    /** Whether the instance was stale when its latest attempt started. */
    public boolean wasStaleAtLastClaim(long instanceId) {
        return db.fetchOptional(
                        "select stale_before from attempt where instance_id = ? order by number desc limit 1",
                        instanceId)
                .map(row -> row.get(0))
                .isPresent();
    }

    /** The first later instance of the same task that last published under 0.1.0, which kept no record of deliveries. */
    public Optional<InstanceKey> nextWithoutDeliveries(InstanceKey key) {
        return publishedAfter(key, TASK_INSTANCE.CLOCK_AT.isNull())
                .orderBy(TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .limit(1)
                .fetchOptional(InstanceRows::key);
    }

    /** Every instance that waits, has failed or is blocked. */
    public List<InstanceKey> unfinished() {
        return db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE
                        .OUTCOME
                        .in(InstanceState.FAILED.name(), InstanceState.BLOCKED.name())
                        .or(InstanceRows.HAS_OPEN_WORK))
                .fetch(InstanceRows::key);
    }

    private SelectConditionStep<Record3<String, LocalDate, LocalTime>> publishedAfter(
            InstanceKey key, Condition condition) {
        return db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .from(TASK_INSTANCE)
                .where(
                        TASK_INSTANCE.TASK.eq(key.task()),
                        DSL.row(TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT).gt(key.bizdate(), key.slot()),
                        TASK_INSTANCE.RAN_AHEAD.isFalse(),
                        condition)
                .andExists(
                        DSL.selectOne().from(INSTANCE_ACCESS).where(INSTANCE_ACCESS.INSTANCE_ID.eq(TASK_INSTANCE.ID)));
    }

    private static Predicate<InstanceKey> within(Collection<String> tasks, LocalDate from, LocalDate to) {
        return key -> tasks.contains(key.task())
                && !key.bizdate().isBefore(from)
                && !key.bizdate().isAfter(to);
    }

    private List<InstanceRecord> fetch(String query, Object... arguments) {
        return db.fetch(query, arguments).map(row -> {
            InstanceState last = InstanceState.valueOf(
                    requireNonNullElse(row.get(TASK_INSTANCE.OUTCOME), InstanceState.WAITING.name()));
            return new InstanceRecord(
                    InstanceRows.key(row),
                    last.needsAPerson() && row.get("open") != null ? InstanceState.WAITING : last,
                    row.get("published") != null,
                    row.get("stale", Boolean.class),
                    row.get(TASK_INSTANCE.EXCUSED),
                    Optional.ofNullable(row.get("clock_at", Instant.class)),
                    row.get(TASK_INSTANCE.RAN_AHEAD));
        });
    }
}
