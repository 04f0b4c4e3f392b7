package dev.daybreak.scheduler.queue;

import dev.daybreak.scheduler.alert.outbox.Outbox;
import dev.daybreak.scheduler.audit.AuditTrail;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jooq.DSLContext;

/**
 * One database transaction that holds the queue's lock. A step reads and changes the state through it, and notes the
 * instances that it touches, so that {@link Settlement} can update the work that waits for them before the commit.
 */
final class QueueChange {
    private final DSLContext db;
    private final Clock clock;
    private final Instant now;
    private final Set<Long> touched = new HashSet<>();
    private boolean endedOthersAttempts;

    QueueChange(DSLContext db, Clock clock) {
        this.db = db;
        this.clock = clock;
        this.now = clock.instant();
    }

    DSLContext db() {
        return db;
    }

    /** The time at which the lock was acquired, which the whole step uses as the present. */
    Instant now() {
        return now;
    }

    StateQueries queries() {
        return new StateQueries(db, clock);
    }

    Transitions transitions() {
        return new Transitions(this);
    }

    Holds holds() {
        return new Holds(db);
    }

    Refusals refusals() {
        return new Refusals(this);
    }

    InstanceAlerts alerts() {
        return new InstanceAlerts(this, new Outbox(db, clock));
    }

    AuditTrail audit() {
        return new AuditTrail(db, now);
    }

    /** Notes that these instances, or their work, have changed. Whatever waits for them is looked at again. */
    void touch(Collection<Long> instanceIds) {
        touched.addAll(instanceIds);
    }

    /** Has every process look whether its attempts still hold their leases. */
    void noteOthersAttemptsEnded() {
        endedOthersAttempts = true;
    }

    boolean endedOthersAttempts() {
        return endedOthersAttempts;
    }

    void settle() {
        new Settlement(db).spreadFrom(touched);
    }
}
