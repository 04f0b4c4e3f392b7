package dev.daybreak.scheduler.schedule;

import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.outbox.Alerter;
import dev.daybreak.scheduler.dispatch.Dispatcher;
import dev.daybreak.scheduler.loop.Loop;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.submission.Submissions;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs the schedule in a server. One loop has the {@link Reconciler} create the instances that are due, and another
 * reloads the project when its files change. The schedule always follows the last valid version, so a broken edit does
 * not stop it.
 */
public final class Timekeeper implements AutoCloseable {
    /** A server that cannot create instances for this long says so. */
    private static final Duration LONGEST_STALL = Duration.ofMinutes(2);

    private static final String STALLED = "schedule stalled";

    private final WorkQueue queue;
    private final Dispatcher dispatcher;
    private final Reconciler reconciler;
    private final MissedTimes missed;
    private final CalendarEnd calendarEnd;
    private final Alerter alerter;
    private final Clock clock;
    private final Consumer<Project> onReload;
    private final Loop reconciling;
    private final Loop reloading;
    private final QuartzTriggers triggers;
    private final ProjectWatch watch;
    private Project project;
    private Instant reconciledAt;

    /** @param onReload is told each new valid version of the project */
    public Timekeeper(
            Project project,
            StateDatabase state,
            Warehouse warehouse,
            Dispatcher dispatcher,
            Loops loops,
            Clock clock,
            Pace pace,
            Consumer<Project> onReload) {
        this.project = project;
        this.queue = new WorkQueue(state, clock, pace.lease());
        this.dispatcher = dispatcher;
        this.reconciler = new Reconciler(state, queue, clock);
        this.missed = new MissedTimes(state, clock);
        this.alerter = new Alerter(state, clock);
        this.calendarEnd = new CalendarEnd(alerter, clock);
        this.clock = clock;
        this.onReload = onReload;
        this.reconciledAt = Instant.EPOCH;
        this.watch = new ProjectWatch(project, warehouse, alerter, this::follow);
        this.reconciling = loops.every(pace.reconcile(), "reconciler", this::reconcile);
        this.reloading = loops.every(pace.reload(), "reload", watch::look);
        this.triggers = new QuartzTriggers(reconciling::hurry);
    }

    /** Today's instances exist on return. */
    public synchronized void start() {
        follow(project);
        reconciling.start();
        reloading.start();
    }

    /** The errors that keep the project's present files from being used; empty while they are in use. */
    public List<Problem> projectErrors() {
        return watch.errors();
    }

    private synchronized void follow(Project version) {
        project = version;
        onReload.accept(version);
        triggers.follow(version.tasks(), version.config().timezone());
        dispatcher.serve(version);
        reconcile();
    }

    private synchronized void reconcile() {
        Instant now = clock.instant();
        try {
            missed.report(project);
            reconciler.reconcile(project);
            calendarEnd.report(project);
        } catch (RuntimeException e) {
            if (now.isAfter(reconciledAt.plus(LONGEST_STALL))) {
                alerter.raise(
                        Alert.of(AlertKind.PLATFORM, STALLED + " " + reconciledAt, "no instances are being created")
                                .summary(DaybreakException.describe(e))
                                .incident(STALLED)
                                .build());
            }
            throw e;
        }
        if (now.isAfter(reconciledAt.plus(LONGEST_STALL))) {
            alerter.resolve(STALLED, "Instances are being created again.");
        }
        reconciledAt = now;
        dispatcher.wake();
        new Submissions(queue).retireSpent(project);
    }

    @Override
    public void close() {
        reconciling.close();
        reloading.close();
        triggers.close();
    }
}
