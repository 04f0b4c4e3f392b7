package dev.daybreak.scheduler.loop;

import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The background loops of one process. It knows which of them have died, and alerts when one does. */
public final class Loops {
    /** A loop that dies and recovers by turns must not send a mail each time. */
    private static final Duration BETWEEN_ALERTS = Duration.ofHours(1);

    private final Consumer<Alert> directAlerts;
    private final Clock clock;
    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private final Map<String, Instant> alertedAt = new ConcurrentHashMap<>();

    /** @param directAlerts sends past the outbox, since the loop that empties the outbox may be the one that died */
    public Loops(Consumer<Alert> directAlerts, Clock clock) {
        this.directAlerts = directAlerts;
        this.clock = clock;
    }

    /** Makes a loop, which the caller starts and closes. */
    public Loop every(Duration period, String name, Runnable round) {
        var loop = new Loop(name, period, round, cause -> alert(name, cause));
        loops.add(loop);
        return loop;
    }

    /** The names of the loops that should be working and are not. */
    public List<String> dead() {
        return loops.stream().filter(Loop::isDead).map(Loop::name).toList();
    }

    private void alert(String loop, Error cause) {
        Instant now = clock.instant();
        if (now.isBefore(alertedAt.getOrDefault(loop, Instant.MIN).plus(BETWEEN_ALERTS))) {
            return;
        }
        Alert alert = Alert.of(AlertKind.PLATFORM, "loop " + loop + " " + now, "the loop '" + loop + "' has died")
                .summary(DaybreakException.describe(cause)
                        + "\nIt is tried again. Until that works, /healthz fails; the log has the whole error.")
                .build();
        // Sending can take longer than a lease lasts, and the loop may be the one that renews the lease.
        Threads.oneEach("loop alert").execute(() -> directAlerts.accept(alert));
        alertedAt.put(loop, now);
    }
}
