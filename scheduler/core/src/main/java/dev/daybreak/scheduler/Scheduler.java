package dev.daybreak.scheduler;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.delivery.AlertDelivery;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.scheduler.audit.Actor;
import dev.daybreak.scheduler.audit.AuditTrail;
import dev.daybreak.scheduler.baseline.BaselineWatch;
import dev.daybreak.scheduler.baseline.SlowWatch;
import dev.daybreak.scheduler.dispatch.Dispatcher;
import dev.daybreak.scheduler.dispatch.ServerLog;
import dev.daybreak.scheduler.housekeeping.Housekeeper;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.RefusedException;
import dev.daybreak.scheduler.loop.Loop;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.operation.Operations;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.IdentitySteps;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.schedule.Timekeeper;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.submission.RequestPreview;
import dev.daybreak.scheduler.submission.Submissions;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs a project's tasks in this process. A command opens a scheduler to {@link #submit} a run or a backfill. A server
 * also calls {@link #serve}, after which tasks run at their scheduled times as well.
 */
public final class Scheduler implements AutoCloseable {
    private static final Duration HOUSEKEEPING_POLL = Duration.ofMinutes(10);

    private final StateDatabase state;
    private final Warehouse warehouse;
    private final Engines engines;
    private final Clock clock;
    private final Pace pace;
    private final Loops loops;
    private final AlertDelivery alerts;
    private final Dispatcher dispatcher;
    private final Housekeeper housekeeper;
    private final List<Loop> jobs = new CopyOnWriteArrayList<>();
    private final AtomicReference<Project> project;
    private volatile @Nullable Timekeeper timekeeper;
    private boolean closed;

    private Scheduler(
            Project project, StateDatabase state, Warehouse warehouse, Engines engines, Clock clock, Pace pace) {
        var current = new AtomicReference<>(project);
        this.project = current;
        this.state = state;
        this.warehouse = warehouse;
        this.engines = engines;
        this.clock = clock;
        this.pace = pace;
        this.housekeeper = new Housekeeper(state, warehouse, engines, clock);
        this.alerts =
                new AlertDelivery(state, () -> requireNonNull(current.get()).config(), clock);
        this.loops = new Loops(alerts::sendDirect, clock);
        var runner = new TaskRunner(new Workspaces(warehouse, engines), state);
        this.dispatcher = new Dispatcher(state, warehouse, runner, loops, alerts::sendDirect, clock, pace);
    }

    /** Opens a scheduler. The caller still owns the database, warehouse and engines, and closes them afterwards. */
    public static Scheduler open(
            Project project, StateDatabase state, Warehouse warehouse, Engines engines, Clock clock) {
        return open(project, state, warehouse, engines, clock, Pace.DEFAULT);
    }

    public static Scheduler open(
            Project project, StateDatabase state, Warehouse warehouse, Engines engines, Clock clock, Pace pace) {
        return new Scheduler(project, state, warehouse, engines, clock, pace);
    }

    /** Returns the project's last valid version. A request keeps the version that it was submitted with. */
    public Project project() {
        return requireNonNull(project.get());
    }

    /**
     * Queues a run or a backfill and starts on it.
     *
     * @throws DaybreakException if it names a task that does not exist, or is too large
     * @throws RefusedException if a task was renamed, and another process still works with its old name
     */
    public RequestHandle submit(Request request, String requestedBy, RequestListener listener) {
        Project version = project();
        new IdentitySteps(queue()).follow(version);
        return dispatcher.submit(version, request, requestedBy, listener);
    }

    /**
     * Submits a request on a server, where nobody watches a terminal, so its progress goes to the server's log and the
     * request to the audit trail. Returns the request's id.
     */
    public long submitUnattended(Request request, Actor actor) {
        long id = submit(request, actor.name(), ServerLog.LISTENER).id();
        AuditTrail.of(state, clock.instant()).addRequest(actor, request);
        return id;
    }

    /** What {@link #submit} would do. */
    public RequestPreview preview(Request request) {
        Project version = project();
        new IdentitySteps(queue()).follow(version);
        return new Submissions(queue()).preview(version, request, warehouse);
    }

    /**
     * Starts a request that finishes an earlier one, which any process may have run.
     *
     * @throws RefusedException if the earlier request is still running or has nothing left, or the project can no
     *     longer run it
     */
    public RequestHandle resume(Continuation continuation, String requestedBy, RequestListener listener) {
        Project version = project();
        new IdentitySteps(queue()).follow(version);
        return dispatcher.resume(version, continuation, requestedBy, listener);
    }

    /** Resumes a request on a server, logged and audited as by {@link #submitUnattended}. Returns the new id. */
    public long resumeUnattended(Continuation continuation, Actor actor) {
        long id = resume(continuation, actor.name(), ServerLog.LISTENER).id();
        Request request = queue().queries().requests().find(id).orElseThrow().request();
        AuditTrail.of(state, clock.instant())
                .add(actor, "continue", request.kind().command() + " " + continuation.id());
        return id;
    }

    /** What {@link #resume} would do. */
    public RequestPreview preview(Continuation continuation) {
        Project version = project();
        new IdentitySteps(queue()).follow(version);
        return new Submissions(queue()).preview(version, continuation, warehouse);
    }

    /** Says why an instance would be refused for a missing input if it started now; empty if none is missing. */
    public Optional<Refusal> holeBefore(InstanceKey key) {
        return new Submissions(queue()).holeBefore(project(), key, warehouse);
    }

    /** See {@link dev.daybreak.scheduler.queue.ManualSteps#markAll}. */
    public List<InstanceKey> markAll(SortedMap<InstanceKey, Instant> times, Actor actor) {
        return queue().byHand(warehouse).markAll(times, Optional.of(project()), actor);
    }

    /**
     * Does what {@link Operations#markSuccess} does. Since a scheduler knows the project, it can also mark an instance
     * that is outdated or whose task was removed.
     */
    public void markSuccess(InstanceKey key, Actor actor) {
        queue().byHand(warehouse).markSuccess(key, Optional.of(project()), actor);
    }

    private WorkQueue queue() {
        return WorkQueue.of(state, clock);
    }

    /** While serving, the errors that keep the project's present files from being used. */
    public List<Problem> projectErrors() {
        Timekeeper serving = timekeeper;
        return serving == null ? List.of() : serving.projectErrors();
    }

    /** Returns the health of all the project's servers together, and of this process's own background loops. */
    public SchedulerHealth health() {
        return StateQueries.of(state, clock).health(loops.dead());
    }

    public Operations operations() {
        return new Operations(project().config(), state, warehouse, engines, clock);
    }

    /**
     * Returns the delivery of alerts. It runs in the background while the scheduler serves; a command must call
     * {@code drain()} on it before exiting.
     */
    public AlertDelivery alerts() {
        return alerts;
    }

    /** Starts to run the schedule, follow the project's files and deliver alerts. Today's instances exist on return. */
    public synchronized void serve() {
        if (timekeeper != null || closed) {
            throw new IllegalStateException("a scheduler serves once");
        }
        new IdentitySteps(queue()).followAsServer(project());
        alerts.start(loops);
        var started = new Timekeeper(project(), state, warehouse, dispatcher, loops, clock, pace, project::set);
        timekeeper = started;
        started.start();
        every(
                "housekeeping",
                HOUSEKEEPING_POLL,
                () -> housekeeper.runIfDue(project().config()));
        var baselines = new BaselineWatch(state, clock);
        var slowTasks = new SlowWatch(state, clock);
        every("baselines", pace.reconcile(), () -> baselines.look(project()));
        every("slow tasks", pace.reconcile(), () -> slowTasks.look(project()));
    }

    /**
     * Runs a job now, and then periodically until the scheduler closes. Every server runs the same jobs, so a job must
     * be safe to run in several processes at once.
     */
    public void every(String name, Duration period, Runnable job) {
        Loop loop = loops.every(period, name, job).start();
        jobs.add(loop);
        loop.hurry();
    }

    /** Stops gracefully; see {@link Dispatcher#close}. A second caller waits for the first. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        housekeeper.stop();
        if (timekeeper != null) {
            timekeeper.close();
        }
        dispatcher.close();
        jobs.forEach(Loop::close);
        alerts.close();
    }
}
