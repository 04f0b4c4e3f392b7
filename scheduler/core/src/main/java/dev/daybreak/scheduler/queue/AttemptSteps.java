package dev.daybreak.scheduler.queue;

import static dev.daybreak.migrations.jooq.Tables.REQUEST;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;

import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.decision.RetryPolicy;
import dev.daybreak.scheduler.instance.Claim;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.instance.QueuedWork;
import dev.daybreak.scheduler.instance.Standing;
import dev.daybreak.scheduler.query.InstanceRows;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * Starts attempts, stores their logs and ends those that fail. The steps that publish or hold data are in
 * {@link Publisher}.
 */
public final class AttemptSteps {
    // One statement, so that a process that freezes in the middle of a claim holds no lock.
    // The instance must not be running for another request. That is asked by comparing it with work.running, which is
    // false here. A plain "is null" would look rare to a planner without statistics, which would read all instances.
    // An instance that owes UNLOADs stays stale, since delivering them recomputes nothing.
    private static final String CLAIM = """
            with picked as (
                select work.id, work.request_id, work.instance_id, work.owners, work.replay, work.failures, work.losses,
                       task_instance.task, task_instance.bizdate, task_instance.slot, task_instance.runs_alone,
                       task_instance.attempts + 1 as number, task_instance.stale_reason as stale_before
                from work join task_instance on task_instance.id = work.instance_id
                 and (task_instance.running_attempt is not null) = work.running
                where {0} and not work.awaits_input
                order by work.priority desc, work.ordinal
                limit 1 for no key update skip locked),
            started as (
                insert into attempt (instance_id, number, request_id, node_id, node_name, started_at, stale_before)
                select instance_id, number, request_id, {1}, {2}, {3}, stale_before from picked
                where {4} or not runs_alone
                returning id, started_at),
            marked as (update work set running = true, refusal = null from picked, started where work.id = picked.id),
            fenced as (
                update task_instance
                set running_attempt = started.id, attempts = picked.number, runs_alone = false, stale_through = null,
                    started_at = started.started_at, finished_at = null,
                    stale_reason = (select stale_reason from pending_export where instance_id = task_instance.id)
                from picked, started where task_instance.id = picked.instance_id)
            select picked.*, started.id as attempt_id from picked left join started on true
            """;

    private final WorkQueue queue;

    AttemptSteps(WorkQueue queue) {
        this.queue = queue;
    }

    /**
     * Starts an attempt at the most urgent work that is due, if there is any. A claim passes over what others have
     * locked, so it waits for nobody and needs no leader.
     *
     * @param free whether the process can take work that has to run alone
     */
    public Claim claim(WorkSource source, long nodeId, String nodeName, boolean free) {
        Instant now = queue.now();
        return queue.db()
                .fetchOptional(CLAIM, source.due(now), DSL.val(nodeId), DSL.val(nodeName), DSL.val(now), DSL.val(free))
                .<Claim>map(row -> row.get("attempt_id") == null
                        ? Claim.Missed.NEEDS_SOLITUDE
                        : new Claim.Taken(leaseOf(row, now)))
                .orElse(Claim.Missed.NOTHING_DUE);
    }

    private static Lease leaseOf(Record row, Instant now) {
        return new Lease(
                row.get("attempt_id", Long.class),
                row.get("number", Integer.class),
                new QueuedWork(
                        row.get("id", Long.class),
                        row.get("request_id", Long.class),
                        row.get("instance_id", Long.class),
                        InstanceRows.key(row),
                        List.of(row.get("owners", String[].class)),
                        row.get("replay", Boolean.class)),
                row.get("failures", Integer.class),
                row.get("losses", Integer.class),
                row.get("runs_alone", Boolean.class),
                now);
    }

    /**
     * Returns the published change set if this attempt only has to deliver its UNLOADs, and empty if it has to run the
     * script. A retry must not run a script again whose tables were published, since that could double their rows. A
     * rerun starts afresh, and so gives up the deliveries that were still owed.
     */
    public Optional<ChangeSet> takeUpExports(Attempt attempt) {
        Lease lease = attempt.lease();
        if (lease.number() == 1) {
            return Optional.empty();
        }
        if (lease.failures() + lease.losses() > 0 || goesOnFromBefore(attempt)) {
            return queue.queries().holds().owedExports(lease.work().instanceId());
        }
        new Holds(queue.db()).forgoExports(lease);
        return Optional.empty();
    }

    /**
     * Whether the attempt belongs to a resume, which only finishes the deliveries of an earlier attempt. That is not
     * enough if a stopped request had asked for the instance to be computed again, and never reached it.
     */
    private boolean goesOnFromBefore(Attempt attempt) {
        QueuedWork work = attempt.lease().work();
        Condition resumes = attempt.options().resumes() ? DSL.trueCondition() : REQUEST.ORIGIN_ID.isNotNull();
        return !work.isScheduled()
                && queue.db()
                        .fetchExists(
                                TASK_INSTANCE.crossJoin(REQUEST),
                                TASK_INSTANCE.ID.eq(work.instanceId()),
                                TASK_INSTANCE.UNREACHED.isFalse(),
                                REQUEST.ID.eq(work.requestId()),
                                resumes);
    }

    /** What delivers the attempt's UNLOADs. */
    public TaskRunner.Courier courier(Attempt attempt) {
        return new Deliveries(
                queue.db(),
                queue.queries().clock(),
                attempt.lease().work().instanceId(),
                attempt.key(),
                attempt.options().appendsAgain());
    }

    /** Stores what a running attempt has logged since the last time. */
    public void saveLog(Attempt attempt) {
        if (attempt.log().hasNews()) {
            Transcripts.saveWhileRunning(queue.db(), attempt);
        }
    }

    /** Ends an attempt that publishes nothing, as {@link RetryPolicy} says. Empty if its lease had ended before. */
    public Optional<Standing> retryOrFail(Attempt attempt, Outcome.Failed failure) {
        return whileLeased(attempt, change -> Failures.retryOrFail(change, attempt, failure));
    }

    /**
     * Finds out whether a step that threw has committed all the same, as it may have when the connection broke. Returns
     * the resulting state, or empty if nothing was committed. Taking the queue's lock waits for a commit that is still
     * under way.
     */
    public Optional<Standing> lookUp(Attempt attempt, Outcome outcome) {
        return queue.change(change -> {
            if (!Leases.holds(change, attempt.lease())) {
                // If the instance is running, that is a later attempt, for which it was waiting when this one ended.
                return change.queries()
                        .instances()
                        .find(attempt.key())
                        .map(view -> new Standing(
                                view.state() == InstanceState.RUNNING ? InstanceState.WAITING : view.state(),
                                view.reason()));
            }
            return change.queries()
                    .holds()
                    .owedExports(attempt.lease().work().instanceId())
                    .filter(owed -> outcome instanceof Outcome.Completed completed
                            && completed.changes().map(ChangeSet::id).equals(Optional.of(owed.id())))
                    .map(owed -> Standing.OWES_EXPORTS);
        });
    }

    /** Takes a step only if the attempt still holds its lease, and stores its log in either case. */
    Optional<Standing> whileLeased(Attempt attempt, Function<QueueChange, Standing> step) {
        return queue.change(change -> closeLog(
                change,
                attempt,
                Leases.holds(change, attempt.lease()) ? Optional.of(step.apply(change)) : Optional.empty()));
    }

    /**
     * Stores the attempt's log, and returns {@code standing} unchanged.
     *
     * @param standing empty if the attempt's lease had ended before this step
     */
    static Optional<Standing> closeLog(QueueChange change, Attempt attempt, Optional<Standing> standing) {
        if (standing.isEmpty()) {
            attempt.log().line("nothing more is published, because the attempt was ended from outside");
        }
        Transcripts.save(change, attempt);
        return standing;
    }
}
