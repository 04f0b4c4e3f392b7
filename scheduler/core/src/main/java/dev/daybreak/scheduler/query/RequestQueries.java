package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;

import dev.daybreak.migrations.jooq.tables.records.RequestRecord;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Progress;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.request.RequestState;
import dev.daybreak.scheduler.request.RequestView;
import dev.daybreak.scheduler.state.StoredJson;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSONB;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads runs and backfills. */
public record RequestQueries(DSLContext db, Clock clock) {
    private static final Field<Long> RESUMED_AS = DSL.field("""
            (select max(later.id) from request later
             where later.origin_id = coalesce(request.origin_id, request.id) and later.id > request.id)""", Long.class);

    private static final Field<Boolean> RECORDED = DSL.field("""
            (request.progress is null
             or (select true from request_instance where request_id = request.id order by bizdate limit 1) is not null)""", Boolean.class);

    /** The latest requests, newest first. */
    public List<RequestView> recent(int most) {
        return db.select(REQUEST, RESUMED_AS, RECORDED)
                .from(REQUEST)
                .where(REQUEST.ID.ne(QueuedWork.SCHEDULE))
                .orderBy(REQUEST.ID.desc())
                .limit(most)
                .fetch()
                .map(Records.mapping(this::view));
    }

    public Optional<RequestView> find(long id) {
        return db.select(REQUEST, RESUMED_AS, RECORDED)
                .from(REQUEST)
                .where(REQUEST.ID.eq(id), REQUEST.ID.ne(QueuedWork.SCHEDULE))
                .fetchOptional()
                .map(Records.mapping(this::view));
    }

    /** Whether some process is running the request. */
    public boolean isActive(long id) {
        return db.fetchExists(REQUEST, REQUEST.ID.eq(id), REQUEST.NODE_ID.isNotNull());
    }

    /** Whether a request can still be given work, because it is active or the servers run what it has left behind. */
    public boolean isOpen(long id) {
        return db.fetchExists(REQUEST, REQUEST.ID.eq(id), REQUEST.PROGRESS.isNull());
    }

    /** The requests that have left work to the servers. */
    public List<Long> heldUp() {
        return db.select(REQUEST.ID)
                .from(REQUEST)
                .where(REQUEST.STATE.eq(DSL.inline(RequestState.HELD_UP.name())))
                .fetch(REQUEST.ID);
    }

    /** Whether all of a request's work has ended, or is stuck behind something that is not running. */
    public boolean isIdle(long id) {
        Condition behindRunning = DSL.exists(DSL.selectOne()
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.ID.eq(WORK.STUCK_ON), TASK_INSTANCE.RUNNING_ATTEMPT.isNotNull()));
        return !db.fetchExists(
                WORK,
                WORK.REQUEST_ID.eq(id),
                WORK.OUTCOME.isNull(),
                WORK.STUCK.isFalse().or(behindRunning));
    }

    /** Counts the work that the request has in the queue. */
    public Progress count(long id) {
        return db.select(
                        ended("SUCCEEDED"),
                        ended("FAILED"),
                        ended("BLOCKED"),
                        ended("SKIPPED"),
                        ended("KEPT"),
                        DSL.count().filterWhere(WORK.RUNNING.isTrue()),
                        DSL.count().filterWhere(WORK.OUTCOME.isNull(), WORK.RUNNING.isFalse()))
                .from(WORK)
                .where(WORK.REQUEST_ID.eq(id))
                .fetchSingle(Records.mapping(Progress::new));
    }

    public RequestSummary summary(long id) {
        RequestView request = find(id).orElseThrow();
        Set<Long> causes = new HashSet<>();
        Set<Long> open = new HashSet<>();
        db.select(WORK.INSTANCE_ID, WORK.OUTCOME, WORK.STUCK_ON)
                .from(WORK)
                .where(WORK.REQUEST_ID.eq(id), WORK.OUTCOME.isNull().or(WORK.OUTCOME.in("FAILED", "BLOCKED")))
                .forEach(work -> {
                    (work.value2() == null ? open : causes).add(work.value1());
                    Optional.ofNullable(work.value3()).ifPresent(causes::add);
                });
        causes.removeAll(open);
        var instances = new InstanceQueries(db, clock);
        return new RequestSummary(
                request.id(),
                request.state(),
                request.progress(),
                Duration.between(request.createdAt(), request.finishedAt().orElseGet(clock::instant)),
                instances.withIds(causes),
                instances.withIds(open),
                0);
    }

    /** The instances that a request could not run, each with the reason. */
    public SortedMap<InstanceKey, Refusal> refusals(long id) {
        return new TreeMap<>(db.select(TASK_INSTANCE.TASK, TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SLOT, WORK.REFUSAL)
                .from(WORK)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(WORK.INSTANCE_ID))
                .where(
                        WORK.REQUEST_ID.eq(id),
                        WORK.REFUSAL.isNotNull(),
                        WORK.OUTCOME.isNull().or(WORK.OUTCOME.eq("FAILED")))
                .fetchMap(InstanceRows::key, row -> StoredJson.read(row.value4(), Refusal.class)));
    }

    /** A run of one instance alone, for a caller that has no project to tell whether its day has others. */
    public Request runOf(InstanceKey key) {
        return Request.run(new InstanceQueries(db, clock).nameOf(key));
    }

    /**
     * A run of one task, with the variables and modes under which that last computed its date.
     *
     * @param held whether the data in question is held back, and not published
     */
    public Request asLastComputed(Request run, boolean held) {
        return db.fetchOptional(
                        """
                        select request.id, options
                        from task_instance join attempt on instance_id = task_instance.id join request on request.id = request_id
                        where task = ? and bizdate = ?::date and (slot = ?::time) is not false
                          and (ending = 'SUCCEEDED' or ending = 'BLOCKED' and (? or outcome = 'SUCCEEDED'))
                        order by attempt.id desc limit 1""",
                        run.tasks().get(0),
                        run.from().toString(),
                        run.at().map(LocalTime::toString).orElse(null),
                        held)
                .filter(row -> row.get(0, Long.class) != QueuedWork.SCHEDULE)
                .map(row -> run.computingAs(StoredJson.read(row.get(1, JSONB.class), Request.class)))
                .orElse(run);
    }

    private static Field<Integer> ended(String outcome) {
        return DSL.count().filterWhere(WORK.OUTCOME.eq(outcome));
    }

    private RequestView view(RequestRecord row, @Nullable Long resumedAs, Boolean recorded) {
        JSONB progress = row.getProgress();
        return new RequestView(
                row.getId(),
                StoredJson.read(row.getOptions(), Request.class),
                RequestState.valueOf(row.getState()),
                row.getRequestedBy(),
                row.getCreatedAt(),
                Optional.ofNullable(row.getFinishedAt()),
                progress == null ? count(row.getId()) : StoredJson.read(progress, Progress.class),
                Optional.ofNullable(row.getOriginId()),
                Optional.ofNullable(resumedAs),
                recorded);
    }
}
