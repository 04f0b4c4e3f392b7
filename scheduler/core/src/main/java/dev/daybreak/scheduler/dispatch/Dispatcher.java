package dev.daybreak.scheduler.dispatch;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.text.Wording;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.attempt.TaskRunner;
import dev.daybreak.scheduler.instance.AttemptEnding;
import dev.daybreak.scheduler.instance.Claim;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.loop.Loop;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.loop.Subscription;
import dev.daybreak.scheduler.node.NodeLease;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.queue.Publisher;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.request.Continuation;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.StateUnavailableException;
import dev.daybreak.scheduler.submission.RequestHandle;
import dev.daybreak.scheduler.submission.RequestListener;
import dev.daybreak.scheduler.submission.Submissions;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one loop behind {@code run}, {@code backfill} and {@code serve}. It sleeps until a slot frees or any process
 * changes the queue, then claims what it may. All that it knows is in the database, so a round may fail at any point.
 */
public final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** How long a command waits for a database that has gone away. A server waits for ever. */
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);

    private final WorkQueue queue;
    private final TaskRunner runner;
    private final Publisher publisher;
    private final Clock clock;
    private final Pace pace;
    private final NodeLease node;
    private final InputWatch inputs;
    private final Slots slots;
    private final DiskFloor disk;
    private final Outage outage;
    private final Fairness fairness = new Fairness();
    private final Solitude solitude = new Solitude();
    private final List<ActiveRequest> requests = new CopyOnWriteArrayList<>();
    private final AtomicBoolean attention = new AtomicBoolean(true);
    private final Loop heartbeat;
    private final Subscription notifications;
    private final Loop loop;
    private volatile @Nullable Project served;
    private volatile boolean claiming = true;
    private long lastPoll = System.nanoTime();

    /**
     * Starts the loop at once.
     *
     * @param directAlerts sends an alert without the database, for when that is unreachable or the disk is full
     */
    public Dispatcher(
            StateDatabase state,
            Warehouse warehouse,
            TaskRunner runner,
            Loops loops,
            Consumer<Alert> directAlerts,
            Clock clock,
            Pace pace) {
        this.queue = new WorkQueue(state, clock, pace.lease());
        this.runner = runner;
        this.publisher = queue.publisher(warehouse);
        this.clock = clock;
        this.pace = pace;
        this.node = new NodeLease(state, pace.lease(), clock);
        this.loop = loops.every(pace.poll(), "dispatcher", this::tryRound);
        this.inputs = new InputWatch(queue.inputs(), warehouse, clock);
        this.slots = new Slots(queue.attempts(), loop::hurry);
        this.disk = new DiskFloor(node, directAlerts);
        this.outage = new Outage(directAlerts, node.name());
        this.notifications = queue.follow(loops, loop::hurry, this::wake);
        this.heartbeat = loops.every(pace.heartbeat(), "heartbeat", node::renew).start();
        loop.start();
    }

    public RequestHandle submit(Project project, Request request, String requestedBy, RequestListener listener) {
        long id = submissions(project).submit(project, request, requestedBy, node.id(), listener);
        return own(id, request, project, listener);
    }

    public RequestHandle resume(
            Project project, Continuation continuation, String requestedBy, RequestListener listener) {
        Submissions submissions = submissions(project);
        Request request = queue.queries().resumes().resumable(continuation.id()).request();
        return own(
                submissions.resume(project, continuation, requestedBy, node.id(), listener),
                request,
                project,
                listener);
    }

    /** First clears the queue of what dead processes and spent requests have left. */
    private Submissions submissions(Project project) {
        queue.takeover().fromDeadNodes(node.id());
        var submissions = new Submissions(queue);
        submissions.retireSpent(project);
        return submissions;
    }

    private RequestHandle own(long id, Request request, Project project, RequestListener listener) {
        Lane lane = Lane.request(id, request, project, queue.queries(), listener);
        var active = new ActiveRequest(id, request, lane, queue, this::wake);
        requests.add(active);
        wake();
        return active;
    }

    /** From now on also runs the schedule, whenever that is planned from this version of the project. */
    public void serve(Project project) {
        node.serve(project);
        served = project;
        wake();
    }

    /** Starts a thorough round now, which also looks at awaited inputs, leases and the disk. */
    public void wake() {
        attention.set(true);
        loop.hurry();
    }

    private void tryRound() {
        try {
            round(isThorough());
            outage.isOver(clock.instant());
        } catch (RuntimeException e) {
            endure(e);
        } catch (Error e) {
            endure(e);
            throw e;
        }
    }

    /** Most rounds only claim work. A round is thorough once in each poll interval, and after {@link #wake}. */
    private boolean isThorough() {
        long now = System.nanoTime();
        boolean polling = now - lastPoll >= pace.poll().toNanos();
        if (polling) {
            lastPoll = now;
        }
        return attention.getAndSet(false) || polling;
    }

    private void endure(Throwable fault) {
        if (outage.goesOn(fault, clock.instant()).compareTo(LONGEST_OUTAGE) > 0 && served == null) {
            requests.forEach(request -> request.giveUp(DaybreakException.describe(fault)));
            requests.clear();
        }
    }

    private void round(boolean thorough) {
        slots.enforceTimeouts(clock.instant());
        List<Lane> lanes = lanes();
        for (ActiveRequest request : requests) {
            if (request.abortIfCancelled()) {
                wake();
            }
        }
        if (thorough) {
            supervise(lanes);
        }
        if (claiming && disk.shortage().isEmpty()) {
            // What falls due after its inputs were looked at has to wait for the next round.
            Instant looked = clock.instant();
            lanes.forEach(lane -> inputs.look(lane, thorough));
            claimAll(lanes, looked);
        }
        Set<String> busy = slots.lanesInUse().stream().map(Lane::name).collect(toSet());
        for (ActiveRequest request : List.copyOf(requests)) {
            if (!busy.contains(request.lane().name()) && request.endIfIdle()) {
                requests.remove(request);
            }
        }
    }

    private List<Lane> lanes() {
        Project project = served;
        Stream<Lane> ofServer = project == null
                ? Stream.empty()
                : Stream.of(Lane.schedule(project, clock.instant()), Lane.leftBehind(project, queue.queries()));
        return Stream.concat(requests.stream().map(ActiveRequest::lane), ofServer)
                .toList();
    }

    private void supervise(List<Lane> lanes) {
        Instant now = clock.instant();
        if (!lanes.isEmpty()) {
            disk.measure(lanes.get(lanes.size() - 1).project().config(), now);
        }
        if (served == null) {
            // A command that waited for room would only seem to hang.
            disk.shortage().ifPresent(shortage -> requests.forEach(request -> request.refuse(shortage)));
        }
        Set<Long> known = slots.attemptIds();
        Set<Long> leased = queue.queries().instances().attemptsLeasedTo(node.id());
        slots.stopAllBut(leased, now);
        slots.saveLogs();
        Set<Long> unknown = Sets.difference(leased, known);
        if (!unknown.isEmpty()) {
            queue.takeover().release(unknown, "the connection was lost as the attempt started");
        }
        queue.takeover().fromDeadNodes(node.id());
    }

    private void claimAll(List<Lane> lanes, Instant dueBy) {
        Project project = served;
        OptionalInt limit = project == null
                ? OptionalInt.empty()
                : OptionalInt.of(project.config().slots());
        List<Lane> fruitful = new ArrayList<>(lanes);
        while (claiming && !Solitude.isKept(slots.leases(), clock.instant())) {
            Optional<Lane> next = fairness.offer(fruitful, slots.lanesInUse(), limit).stream()
                    .min(Comparator.comparing(lane -> !solitude.isAwaitedBy(lane.name())));
            if (next.isEmpty()) {
                return;
            }
            Lane lane = next.get();
            boolean free = solitude.canBegin(slots.leases(), clock.instant());
            Claim claim = queue.attempts().claim(lane.source().dueBy(dueBy), node.id(), node.name(), free);
            solitude.note(lane.name(), claim, clock.instant());
            if (claim instanceof Claim.Taken taken) {
                start(lane, taken.lease());
            } else if (claim == Claim.Missed.NEEDS_SOLITUDE) {
                return;
            } else {
                fruitful.remove(lane);
            }
        }
    }

    private void start(Lane lane, Lease lease) {
        fairness.taken(lane);
        var attempt = new Attempt(lease, lane.project(), lane.options().apply(lease.work()), clock);
        slots.start(new Execution(
                lane,
                attempt,
                runner,
                publisher,
                queue.attempts(),
                clock,
                pace.heartbeat().dividedBy(5)));
    }

    /**
     * Starts nothing more and cancels this process's requests. Scheduled attempts get a while to finish; those that do
     * not are put back for the next server.
     */
    @Override
    public void close() {
        claiming = false;
        requests.forEach(ActiveRequest::cancel);
        var stopping = Outcome.Failed.stopped(AttemptEnding.INTERRUPTED, "interrupted: its process was stopped");
        try {
            announceStop();
            slots.drain(served == null ? Duration.ZERO : pace.drain(), stopping);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        loop.close(pace.lease());
        heartbeat.close();
        notifications.close();
        try {
            queue.takeover().handOver(node.id(), stopping);
            requests.forEach(ActiveRequest::endIfIdle);
        } catch (DataAccessException | StateUnavailableException e) {
            LOG.debug("The next process will take over what is left", e);
        }
        requests.forEach(request -> request.giveUp("the scheduler was stopped"));
    }

    private void announceStop() {
        int running = slots.attemptIds().size();
        if (served == null || running == 0) {
            return;
        }
        LOG.info("Giving {} up to {} to finish", Wording.count(running, "attempt"), Wording.duration(pace.drain()));
        try {
            node.hinderedBy("its server is stopping");
        } catch (DataAccessException | StateUnavailableException e) {
            LOG.debug("The others cannot be told of the stop", e);
        }
    }
}
