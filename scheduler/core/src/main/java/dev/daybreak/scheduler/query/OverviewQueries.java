package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.CHECK_OUTCOME;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Lists;
import com.google.common.collect.Table;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.scheduler.overview.Tally;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.SortField;
import org.jooq.impl.DSL;

/** Statuses by task and date. Each query is bound to a few dates or a few rows, so none slows down as history grows. */
public final class OverviewQueries {
    private static final Condition IS_PROBLEM = CHECK_OUTCOME.VERDICT.in(Stream.of(Verdict.values())
            .filter(Verdict::isProblem)
            .map(Verdict::name)
            .toList());

    private final DSLContext db;
    private final Clock clock;

    OverviewQueries(DSLContext db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    /** The latest bizdates that have instances, up to and including {@code last}, oldest first. */
    public List<LocalDate> bizdatesUpTo(LocalDate last, int most) {
        // One step back through the index for each date; DISTINCT would read every instance.
        return db.resultQuery("""
                        with recursive earlier(bizdate, steps) as (
                            select max(bizdate), 1 from task_instance where bizdate <= {0}
                            union all
                            select (select max(bizdate) from task_instance where bizdate < earlier.bizdate), steps + 1
                            from earlier where bizdate is not null and steps < {1})
                        select bizdate from earlier where bizdate is not null order by bizdate
                        """, DSL.val(last), DSL.val(most)).fetch(0, LocalDate.class);
    }

    public Optional<LocalDate> bizdateAfter(LocalDate bizdate) {
        return db.select(DSL.min(TASK_INSTANCE.BIZDATE))
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.BIZDATE.gt(bizdate))
                .fetchOptional(0, LocalDate.class);
    }

    public Tally tally(LocalDate bizdate) {
        Field<String> status = status().as("status");
        return new Tally(db.select(status, DSL.count())
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.BIZDATE.eq(bizdate))
                .groupBy(status)
                .fetchMap(row -> Status.valueOf(row.value1()), row -> row.value2()));
    }

    /** By task and bizdate. A pair without instances is absent. */
    public Table<String, LocalDate, Tally> tallies(Collection<String> tasks, Collection<LocalDate> bizdates) {
        Field<String> status = status().as("status");
        Table<String, LocalDate, Tally> tallies = HashBasedTable.create();
        db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, status, DSL.count())
                .from(TASK_INSTANCE)
                .where(ofTasks(tasks), TASK_INSTANCE.BIZDATE.in(bizdates))
                .groupBy(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, status)
                .forEach(row -> tallies.row(row.value1())
                        .merge(
                                row.value2(),
                                new Tally(Map.of(Status.valueOf(row.value3()), row.value4())),
                                Tally::plus));
        return tallies;
    }

    /** How many instances each task has on the bizdate, apart from those that were skipped. */
    public Map<String, Integer> plannedOn(LocalDate bizdate) {
        return db.select(TASK_INSTANCE.TASK, DSL.count())
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.BIZDATE.eq(bizdate), TASK_INSTANCE.OUTCOME.isDistinctFrom(name(Status.SKIPPED)))
                .groupBy(TASK_INSTANCE.TASK)
                .fetchMap(row -> row.value1(), row -> row.value2());
    }

    /** The tasks that have the status on at least one of the bizdates. */
    public Set<String> tasksWith(Status status, Collection<LocalDate> bizdates) {
        Field<Long[]> ids = DSL.arrayAgg(TASK_INSTANCE.ID).as("ids");
        var candidates = db.select(TASK_INSTANCE.TASK.as("name"), ids)
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.BIZDATE.in(bizdates), mayBe(status, bizdates))
                .groupBy(TASK_INSTANCE.TASK)
                .asTable("candidates");
        // Working out a status is what costs, so each task stops at its first match.
        Field<Integer> firstMatch = DSL.field(DSL.selectOne()
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.ID.eq(DSL.any(ids)), status().eq(status.name()))
                .limit(DSL.inline(1)));
        Field<String> task = DSL.field(DSL.name("name"), String.class);
        return db.select(task).from(candidates).where(firstMatch.isNotNull()).fetchSet(task);
    }

    /** In the order of their times. */
    public List<InstanceBrief> runs(LocalDate bizdate) {
        return Lists.reverse(latest(TASK_INSTANCE.BIZDATE.eq(bizdate), Integer.MAX_VALUE));
    }

    public List<InstanceBrief> runs(Collection<String> tasks, LocalDate bizdate) {
        return Lists.reverse(latest(ofTasks(tasks).and(TASK_INSTANCE.BIZDATE.eq(bizdate)), Integer.MAX_VALUE));
    }

    /** A task's latest instances that are due or have started, oldest first. */
    public List<InstanceBrief> latestRuns(String task, int most) {
        Condition reached = TASK_INSTANCE.STARTED_AT.isNotNull().or(TASK_INSTANCE.SCHEDULED_AT.le(clock.instant()));
        return Lists.reverse(latest(TASK_INSTANCE.TASK.eq(task).and(reached), most));
    }

    /** The earliest of a bizdate's instances that has the status. */
    public Optional<InstanceBrief> firstWith(Status status, LocalDate bizdate) {
        return fetch(
                        TASK_INSTANCE.BIZDATE.eq(bizdate).and(status().eq(status.name())),
                        List.of(TASK_INSTANCE.SCHEDULED_AT.asc(), TASK_INSTANCE.ID.asc()),
                        1)
                .stream()
                .findFirst();
    }

    /** What {@link TroubleQueries#all} finds failed or blocked, latest first. */
    public List<InstanceKey> needingAPerson(LocalDate bizdate) {
        return keys(TroubleQueries.endedBadly(bizdate, clock.instant()));
    }

    /** Latest first. One whose rerun has failed or is blocked is not among them, since it counts as that. */
    public List<InstanceKey> stale() {
        return keys(TASK_INSTANCE
                .STALE_REASON
                .isNotNull()
                .and(TASK_INSTANCE.OUTCOME.eq(name(Status.SUCCEEDED)))
                .andNot(InstanceRows.HAS_OPEN_WORK));
    }

    /** What is failed, blocked or stale among some tasks' instances, and is not being run again; latest first. */
    public List<InstanceKey> inTrouble(Collection<String> tasks) {
        return keys(TASK_INSTANCE
                .OUTCOME
                .in(DSL.inline("FAILED"), DSL.inline("BLOCKED"))
                .or(TASK_INSTANCE.STALE_REASON.isNotNull())
                .and(ofTasks(tasks))
                .andNot(InstanceRows.HAS_OPEN_WORK));
    }

    /** Of all tasks if none is named. */
    public int count(Collection<String> tasks, LocalDate from, LocalDate to) {
        return db.fetchCount(
                TASK_INSTANCE,
                TASK_INSTANCE.BIZDATE.between(from, to),
                tasks.isEmpty() ? DSL.noCondition() : ofTasks(tasks));
    }

    private List<InstanceKey> keys(Condition condition) {
        return db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT)
                .from(TASK_INSTANCE)
                .where(condition)
                .orderBy(TASK_INSTANCE.BIZDATE.desc(), TASK_INSTANCE.SLOT, TASK_INSTANCE.TASK)
                .fetch(Records.mapping(InstanceKey::new));
    }

    private List<InstanceBrief> latest(Condition condition, int most) {
        return fetch(
                condition,
                List.of(TASK_INSTANCE.BIZDATE.desc(), TASK_INSTANCE.SLOT.desc(), TASK_INSTANCE.TASK.desc()),
                most);
    }

    private List<InstanceBrief> fetch(Condition condition, List<SortField<?>> order, int most) {
        return db.select(
                        TASK_INSTANCE.TASK,
                        TASK_INSTANCE.BIZDATE,
                        TASK_INSTANCE.SLOT,
                        status(),
                        TASK_INSTANCE.SCHEDULED_AT,
                        TASK_INSTANCE.STARTED_AT,
                        TASK_INSTANCE.FINISHED_AT)
                .from(TASK_INSTANCE)
                .where(condition)
                .orderBy(order)
                .limit(most)
                .fetch(row -> new InstanceBrief(
                        new InstanceKey(row.value1(), row.value2(), row.value3()),
                        Status.valueOf(row.value4()),
                        row.value5(),
                        Optional.ofNullable(row.value6()),
                        Optional.ofNullable(row.value7())));
    }

    /** The subqueries aggregate, which keeps PostgreSQL from hashing a whole table to answer them. */
    private Field<String> status() {
        Instant now = clock.instant();
        Field<String> queued = DSL.field(DSL.select(DSL.when(DSL.boolAnd(WORK.STUCK), name(Status.HELD_UP))
                        .when(
                                DSL.min(WORK.NOT_BEFORE).gt(now).and(TASK_INSTANCE.SCHEDULED_AT.gt(now)),
                                name(Status.NOT_DUE))
                        .when(DSL.count().gt(0), name(Status.WAITING)))
                .from(WORK)
                .where(WORK.INSTANCE_ID.eq(TASK_INSTANCE.ID), WORK.OUTCOME.isNull()));
        Field<Integer> warnings = DSL.field(DSL.selectCount()
                .from(CHECK_OUTCOME)
                .where(
                        CHECK_OUTCOME.TASK.eq(TASK_INSTANCE.TASK),
                        CHECK_OUTCOME.BIZDATE.eq(TASK_INSTANCE.BIZDATE),
                        CHECK_OUTCOME.SLOT.eq(TASK_INSTANCE.SLOT),
                        IS_PROBLEM));
        Field<String> ended = DSL.when(TASK_INSTANCE.OUTCOME.isNull(), name(Status.WAITING))
                .when(TASK_INSTANCE.OUTCOME.ne(name(Status.SUCCEEDED)), TASK_INSTANCE.OUTCOME)
                .when(TASK_INSTANCE.STALE_REASON.isNotNull(), name(Status.STALE))
                .when(warnings.gt(0), name(Status.WARNED))
                .otherwise(name(Status.SUCCEEDED));
        return DSL.when(TASK_INSTANCE.RUNNING_ATTEMPT.isNotNull(), name(Status.RUNNING))
                .otherwise(DSL.coalesce(queued, ended));
    }

    /** A cheap test that spares most instances the working out of their status. */
    private static Condition mayBe(Status status, Collection<LocalDate> bizdates) {
        return switch (status) {
            case FAILED, BLOCKED, SKIPPED, SUCCEEDED -> TASK_INSTANCE.OUTCOME.eq(name(status));
            case RUNNING -> TASK_INSTANCE.RUNNING_ATTEMPT.isNotNull();
            case HELD_UP, WAITING, NOT_DUE -> TASK_INSTANCE.OUTCOME.isNull().or(InstanceRows.HAS_OPEN_WORK);
            case STALE -> TASK_INSTANCE.STALE_REASON.isNotNull();
            case WARNED ->
                DSL.row(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE)
                        .in(DSL.select(CHECK_OUTCOME.TASK, CHECK_OUTCOME.BIZDATE)
                                .from(CHECK_OUTCOME)
                                .where(CHECK_OUTCOME.BIZDATE.in(bizdates), IS_PROBLEM));
        };
    }

    private static Field<String> name(Status status) {
        return DSL.inline(status.name());
    }

    private static Condition ofTasks(Collection<String> tasks) {
        return TASK_INSTANCE.TASK.eq(DSL.any(tasks.toArray(String[]::new)));
    }
}
