package dev.daybreak.scheduler.queue;

import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.loop.Subscription;
import dev.daybreak.scheduler.node.Pace;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.state.StateDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.DSLContext;

/**
 * The entry point for every change to an instance, from any process. It hands out the classes that hold the steps of an
 * instance's life, and runs their transactions under one lock. The package's documentation has a diagram of those
 * steps.
 */
public final class WorkQueue {
    private static final String CHANNEL = "daybreak_queue";
    private static final String ROUTINE = "routine";
    private static final long LOCK = 0x6461796272656b51L;

    private final StateDatabase state;
    private final Clock clock;
    private final Duration lease;

    /** @param lease how long a silent process is taken to be alive, and so how long it may keep the queue's lock */
    public WorkQueue(StateDatabase state, Clock clock, Duration lease) {
        this.state = state;
        this.clock = clock;
        this.lease = lease;
    }

    /** With the default lease, for a caller that holds none itself. */
    public static WorkQueue of(StateDatabase state, Clock clock) {
        return new WorkQueue(state, clock, Pace.DEFAULT.lease());
    }

    public RequestSteps requests() {
        return new RequestSteps(this);
    }

    public ScheduleSteps schedule() {
        return new ScheduleSteps(this);
    }

    public InputSteps inputs() {
        return new InputSteps(this);
    }

    public AttemptSteps attempts() {
        return new AttemptSteps(this);
    }

    public Publisher publisher(Warehouse warehouse) {
        return new Publisher(this, warehouse);
    }

    public ManualSteps byHand(Warehouse warehouse) {
        return new ManualSteps(this, publisher(warehouse));
    }

    public ClockSteps clock() {
        return new ClockSteps(this);
    }

    public Takeover takeover() {
        return new Takeover(this, lease);
    }

    public HistorySteps history() {
        return new HistorySteps(this);
    }

    public StateQueries queries() {
        return StateQueries.of(state, clock);
    }

    /**
     * Follows the changes that any process makes to the queue.
     *
     * @param onRoutine called when work may have become ready
     * @param onUpheaval called as well when an attempt may have been ended by somebody other than its owner
     */
    public Subscription follow(Loops loops, Runnable onRoutine, Runnable onUpheaval) {
        return Subscription.open(
                loops, state, CHANNEL, payload -> (payload.equals(ROUTINE) ? onRoutine : onUpheaval).run());
    }

    /** For reading, and for the few single statements that need no lock. */
    DSLContext db() {
        return state.dsl();
    }

    Instant now() {
        return clock.instant();
    }

    /** Runs one transaction under the queue's lock. The database ends it if this process freezes for a whole lease. */
    <T> T change(Function<QueueChange, T> step) {
        return db().transactionResult(tx -> {
            // The notification goes out only at the commit, so it can share this first round trip.
            tx.dsl()
                    .execute(
                            "select set_config('idle_in_transaction_session_timeout', ?, true),"
                                    + " set_config('jit', 'off', true), pg_advisory_xact_lock(?), pg_notify(?, ?)",
                            String.valueOf(lease.toMillis()),
                            LOCK,
                            CHANNEL,
                            ROUTINE);
            var change = new QueueChange(tx.dsl(), clock);
            T result = step.apply(change);
            change.settle();
            if (change.endedOthersAttempts()) {
                StateDatabase.notify(tx.dsl(), CHANNEL, "attention");
            }
            return result;
        });
    }

    void run(Consumer<QueueChange> step) {
        change(change -> {
            step.accept(change);
            return Boolean.TRUE;
        });
    }
}
