package dev.daybreak.scheduler.query;

import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static dev.daybreak.migrations.jooq.Tables.WORK;
import static dev.daybreak.scheduler.alert.AlertKind.BLOCKED;
import static dev.daybreak.scheduler.alert.AlertKind.FAILED;
import static dev.daybreak.scheduler.instance.InstanceState.SUCCEEDED;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.daybreak.migrations.jooq.tables.records.AttemptRecord;
import dev.daybreak.migrations.jooq.tables.records.TaskInstanceRecord;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.fingerprint.Overrides;
import dev.daybreak.project.order.PlannedInstance;
import dev.daybreak.project.order.RequestPlan;
import dev.daybreak.scheduler.decision.Wait;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.AttemptView;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.instance.StatementRun;
import dev.daybreak.scheduler.request.InstanceName;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StoredJson;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Reads instances and attempts. Every query goes by an index, so none slows down as history grows. */
public final class InstanceQueries {
    private static final Field<Boolean> QUEUED = DSL.field(InstanceRows.HAS_OPEN_WORK);

    // This hops through the index from name to name, where "select distinct" would read all instances.
    private static final String TASK_NAMES = """
            with recursive names(task) as (
                select min(task) from task_instance
                union all
                select (select min(task) from task_instance where task > names.task) from names where task is not null)
            select task from names where task is not null
            """;

    private final DSLContext db;
    private final Clock clock;
    private final Optional<Present> present;

    InstanceQueries(DSLContext db, Clock clock) {
        this(db, clock, Optional.empty());
    }

    private InstanceQueries(DSLContext db, Clock clock, Optional<Present> present) {
        this.db = db;
        this.clock = clock;
        this.present = present;
    }

    /** The same queries, whose answers also say which instances are outdated, and whose task was removed. */
    public InstanceQueries against(Project project) {
        return new InstanceQueries(db, clock, Optional.of(new Present(project, Overrides.NONE)));
    }

    private InstanceQueries against(Project project, Request request) {
        var overrides = new Overrides(request.params(), request.maxPt(), request.clock());
        return new InstanceQueries(db, clock, Optional.of(new Present(project, overrides)));
    }

    /** The instances of some tasks, or of all if none is named, by bizdate and time. Both dates are included. */
    public List<InstanceView> between(Collection<String> tasks, LocalDate from, LocalDate to) {
        Condition ofTasks =
                tasks.isEmpty() ? DSL.noCondition() : TASK_INSTANCE.TASK.eq(DSL.any(tasks.toArray(String[]::new)));
        return where(TASK_INSTANCE.BIZDATE.between(from, to).and(ofTasks));
    }

    public Optional<InstanceView> find(InstanceKey key) {
        return where(InstanceRows.is(key)).stream().findFirst();
    }

    /**
     * Where there is no task to ask, the stored instances tell whether a day has several times. Midnight is the first of
     * its day to be stored, so the day before counts too.
     */
    public InstanceName nameOf(InstanceKey key) {
        return present.flatMap(now -> now.project().find(key.task()))
                .map(task -> InstanceName.of(key, task))
                .orElseGet(() -> new InstanceName(
                        key,
                        db.fetchExists(
                                TASK_INSTANCE,
                                TASK_INSTANCE.TASK.eq(key.task()),
                                TASK_INSTANCE.BIZDATE.between(key.bizdate().minusDays(1), key.bizdate()),
                                TASK_INSTANCE.SLOT.ne(InstanceKey.WHOLE_DAY))));
    }

    /** Those of the instances that exist. */
    public List<InstanceView> findAll(Collection<InstanceKey> keys) {
        return keys.isEmpty() ? List.of() : where(InstanceRows.isOneOf(keys));
    }

    public List<InstanceView> withIds(Collection<Long> ids) {
        return ids.isEmpty() ? List.of() : where(InstanceRows.among(TASK_INSTANCE.ID, ids));
    }

    /**
     * The one instance that a user means by a task, a date and perhaps a time of day.
     *
     * @throws DaybreakException if there is none, or more than one
     */
    public InstanceView named(String task, LocalDate bizdate, Optional<LocalTime> at, ZoneId zone) {
        List<InstanceView> day = between(List.of(task), bizdate, bizdate);
        String asked = task + " " + Bizdates.format(bizdate);
        if (day.isEmpty()) {
            throw new DaybreakException(ErrorCode.USAGE, "there is no instance " + asked + hintFor(task));
        }
        Function<InstanceView, LocalTime> time = view -> day.size() == 1
                ? LocalTime.ofInstant(view.scheduledAt(), zone)
                : view.key().slot();
        List<InstanceView> meant = day.stream()
                .filter(view -> at.isEmpty()
                        || at.get().equals(time.apply(view))
                        || at.get().equals(view.key().slot()))
                .toList();
        if (meant.size() != 1) {
            throw new DaybreakException(
                    ErrorCode.USAGE,
                    "choose an instance of " + asked + " with --at; its times are "
                            + day.stream()
                                    .limit(24)
                                    .map(time)
                                    .map(String::valueOf)
                                    .collect(joining(", ")));
        }
        return meant.get(0);
    }

    /** The tasks that have instances, and that the project no longer has. */
    public List<String> removedFrom(Project project) {
        return db.fetch(TASK_NAMES).getValues(0, String.class).stream()
                .filter(project::lacks)
                .toList();
    }

    /** Whether the task has any instance, as one that was removed may. */
    public boolean knows(String task) {
        return db.fetchExists(TASK_INSTANCE, TASK_INSTANCE.TASK.eq(task));
    }

    private String hintFor(String task) {
        LocalDate latest = db.select(DSL.max(TASK_INSTANCE.BIZDATE))
                .from(TASK_INSTANCE)
                .where(TASK_INSTANCE.TASK.eq(task))
                .fetchSingle()
                .value1();
        return latest != null
                ? "; the task's latest bizdate is " + Bizdates.format(latest)
                : Suggestions.didYouMean(
                        task,
                        db.selectDistinct(TASK_INSTANCE.TASK)
                                .from(TASK_INSTANCE)
                                .fetch(TASK_INSTANCE.TASK));
    }

    /** The latest bizdate that has an instance. */
    public Optional<LocalDate> latestBizdate() {
        return Optional.ofNullable(db.select(DSL.max(TASK_INSTANCE.BIZDATE))
                .from(TASK_INSTANCE)
                .fetchSingle()
                .value1());
    }

    /** An instance's attempts, oldest first. */
    public List<AttemptView> attempts(InstanceKey key) {
        return db.select(ATTEMPT)
                .from(ATTEMPT)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(ATTEMPT.INSTANCE_ID))
                .where(InstanceRows.is(key))
                .orderBy(ATTEMPT.NUMBER)
                .fetch(row -> attempt(row.value1()));
    }

    public Optional<AttemptView> lastAttempt(long instanceId) {
        return db.selectFrom(ATTEMPT)
                .where(ATTEMPT.INSTANCE_ID.eq(instanceId))
                .orderBy(ATTEMPT.NUMBER.desc())
                .limit(1)
                .fetchOptional(InstanceQueries::attempt);
    }

    /** The last attempt that a request made at each instance, in the order of their start. */
    public Map<InstanceKey, AttemptView> lastAttemptsOf(long requestId, LocalDate from, LocalDate to) {
        Map<InstanceKey, AttemptView> attempts = new LinkedHashMap<>();
        db.select(TASK_INSTANCE, ATTEMPT)
                .from(ATTEMPT)
                .join(TASK_INSTANCE)
                .on(TASK_INSTANCE.ID.eq(ATTEMPT.INSTANCE_ID))
                .where(ATTEMPT.REQUEST_ID.eq(requestId), TASK_INSTANCE.BIZDATE.between(from, to))
                .orderBy(ATTEMPT.ID)
                .forEach(row -> attempts.put(InstanceRows.key(row.value1()), attempt(row.value2())));
        return attempts;
    }

    /** The instances that cannot start before this one has succeeded, however far downstream. */
    public List<InstanceKey> heldUpBy(InstanceKey key) {
        return db.fetch("""
                        with recursive held(id) as (
                            select id from task_instance where {0}
                            union
                            select work.instance_id
                            from held
                            join work_edge edge on edge.instance_id = held.id and edge.needs_success
                            join work on work.id = edge.work_id and work.outcome is null)
                        select task, bizdate, slot from task_instance
                        where id in (select id from held) and not ({0})
                        order by bizdate, slot, task
                        """, InstanceRows.is(key)).map(InstanceRows::key);
    }

    /**
     * The planned instances that a request leaves alone. Under {@code --resume} those are the successes, unless they are
     * stale, a stopped request had not reached them, or they are outdated and {@code --outdated} is given.
     */
    public Set<InstanceKey> keptBy(Project project, Request request, RequestPlan plan) {
        return keptUnlessStale(project, request, plan).stream()
                .filter(view -> !view.stale())
                .map(InstanceView::key)
                .collect(toSet());
    }

    /** The same, with those that only their staleness keeps it from leaving alone. */
    public List<InstanceView> keptUnlessStale(Project project, Request request, RequestPlan plan) {
        if (!request.has(Request.Flag.RESUME)) {
            return List.of();
        }
        Condition planned = InstanceRows.isOneOf(Lists.transform(plan.instances(), PlannedInstance::key));
        InstanceQueries judged = request.has(Request.Flag.OUTDATED) ? against(project, request) : this;
        List<InstanceView> successes = judged.where(planned.and(TASK_INSTANCE.UNREACHED.isFalse())).stream()
                .filter(view -> view.state() == InstanceState.SUCCEEDED && !view.outdated())
                .toList();
        if (successes.isEmpty()) {
            return successes;
        }
        // A run with other values clears an instance's mark as unreached, but has not done what was asked for.
        Set<Long> overtaken =
                against(project, request).withIds(new ResumeQueries(db, clock).overtaken(request)).stream()
                        .filter(InstanceView::outdated)
                        .map(InstanceView::id)
                        .collect(toSet());
        return successes.stream().filter(view -> !overtaken.contains(view.id())).toList();
    }

    /** How many of the instances the request would compute differently. */
    public int countOutdated(Project project, Request request, Collection<InstanceKey> keys) {
        return (int) against(project, request).findAll(keys).stream()
                .filter(InstanceView::outdated)
                .count();
    }

    /** Completes a summary with what only the request's version of the project can tell. */
    public RequestSummary review(RequestSummary summary, Project project, Request request) {
        List<Long> kept = db.select(WORK.INSTANCE_ID)
                .from(WORK)
                .where(WORK.REQUEST_ID.eq(summary.requestId()), WORK.OUTCOME.eq("KEPT"))
                .fetch(WORK.INSTANCE_ID);
        InstanceQueries judged = against(project, request);
        return new RequestSummary(
                summary.requestId(),
                summary.state(),
                summary.progress(),
                summary.elapsed(),
                judged.withIds(Lists.transform(summary.rootCauses(), InstanceView::id)),
                summary.heldUp(),
                (int) judged.withIds(kept).stream()
                        .filter(InstanceView::outdated)
                        .count());
    }

    /** The attempts for which a process holds the lease. */
    public Set<Long> attemptsLeasedTo(long nodeId) {
        return db.select(ATTEMPT.ID)
                .from(ATTEMPT)
                .where(ATTEMPT.NODE_ID.eq(nodeId), ATTEMPT.ENDING.isNull())
                .fetchSet(ATTEMPT.ID);
    }

    private List<InstanceView> where(Condition condition) {
        var rows = db.select(TASK_INSTANCE, QUEUED)
                .from(TASK_INSTANCE)
                .where(condition)
                .orderBy(TASK_INSTANCE.BIZDATE, TASK_INSTANCE.SCHEDULED_AT, TASK_INSTANCE.TASK, TASK_INSTANCE.SLOT)
                .fetch();
        List<Long> waiting = rows.stream()
                .filter(row -> InstanceRows.state(row.value1(), row.value2()) == InstanceState.WAITING)
                .map(row -> row.value1().getId())
                .toList();
        Map<Long, Wait> waits = waiting.isEmpty() ? Map.of() : WaitQuery.explain(db, waiting, clock.instant());
        Map<InstanceKey, InstanceName> names = new HashMap<>();
        return rows.map(row -> view(row.value1(), InstanceRows.state(row.value1(), row.value2()), waits, names));
    }

    /** @param names those looked up so far, since many instances may wait for the same one */
    private InstanceView view(
            TaskInstanceRecord instance,
            InstanceState state,
            Map<Long, Wait> waits,
            Map<InstanceKey, InstanceName> names) {
        Wait wait = waits.getOrDefault(instance.getId(), Wait.ENDING);
        String stale = instance.getStaleReason();
        boolean outdated = state == InstanceState.SUCCEEDED
                && present.filter(now -> now.outdates(instance)).isPresent();
        String reason = switch (state) {
            case WAITING ->
                wait.reason()
                        + wait.rootCause()
                                .filter(cause -> wait.stuck() && isRemoved(cause.task()))
                                .map(cause -> Present.howToRelease(names.computeIfAbsent(cause, this::nameOf)))
                                .orElse("");
            case RUNNING -> "";
            case SUCCEEDED ->
                stale != null
                        ? "stale: " + stale
                        : outdated ? Present.outdated(instance.getReason()) : instance.getReason();
            case FAILED, BLOCKED, SKIPPED -> instance.getReason();
        };
        return new InstanceView(
                instance.getId(),
                InstanceRows.key(instance),
                instance.getScheduledAt(),
                state,
                reason,
                wait.rootCause(),
                wait.stuck(),
                stale != null,
                outdated,
                isRemoved(instance.getTask()),
                instance.getAttempts(),
                Optional.ofNullable(instance.getStartedAt()),
                Optional.ofNullable(instance.getFinishedAt()));
    }

    private boolean isRemoved(String task) {
        return present.filter(now -> now.project().lacks(task)).isPresent();
    }

    private static AttemptView attempt(AttemptRecord row) {
        return new AttemptView(
                row.getId(),
                row.getNumber(),
                row.getRequestId(),
                row.getNodeName(),
                Optional.ofNullable(row.getEnding()).map(AttemptEnding::valueOf),
                row.getMessage(),
                Optional.ofNullable(row.getErrorCode())
                        .map(code -> Problem.error(
                                row.getErrorPath(),
                                new Position(row.getErrorLine(), row.getErrorColumn()),
                                new StoredCode(code),
                                row.getMessage())),
                row.getStartedAt(),
                Optional.ofNullable(row.getFinishedAt()),
                row.getScript(),
                row.getLog(),
                List.of(StoredJson.read(row.getStatements(), StatementRun[].class)));
    }
}
