package dev.daybreak.scheduler.dispatch;

import dev.daybreak.scheduler.attempt.Attempt;
import dev.daybreak.scheduler.instance.Lease;
import dev.daybreak.scheduler.instance.Outcome;
import dev.daybreak.scheduler.loop.Threads;
import dev.daybreak.scheduler.queue.AttemptSteps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The attempts that run in this process. */
final class Slots {
    /** How long a stopped attempt may take to wind down before its instance is ended without it. */
    private static final Duration WINDING_DOWN = Duration.ofSeconds(10);

    private final Map<Long, Execution> running = new ConcurrentHashMap<>();
    private final Map<Long, Instant> stoppedAt = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("attempt"));
    private final AttemptSteps steps;
    private final Runnable onFree;

    Slots(AttemptSteps steps, Runnable onFree) {
        this.steps = steps;
        this.onFree = onFree;
    }

    void start(Execution execution) {
        long id = execution.attempt().lease().attemptId();
        running.put(id, execution);
        threads.execute(() -> {
            try {
                execution.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                free(id);
            }
        });
    }

    Set<Long> attemptIds() {
        return Set.copyOf(running.keySet());
    }

    List<Lease> leases() {
        return running.values().stream()
                .map(execution -> execution.attempt().lease())
                .toList();
    }

    List<Lane> lanesInUse() {
        return running.values().stream().map(Execution::lane).toList();
    }

    /** Needs no database, so timeouts hold while that is away. */
    void enforceTimeouts(Instant now) {
        running.values().forEach(execution -> execution.enforceTimeout(now));
    }

    /** Stops the attempts that somebody else has ended, and gives up on those that will not stop. */
    void stopAllBut(Set<Long> leased, Instant now) {
        running.forEach((id, execution) -> {
            Attempt attempt = execution.attempt();
            if (!leased.contains(id)) {
                attempt.stop(Outcome.Failed.lost("its lease has ended"));
            }
            attempt.stopReason().ifPresent(reason -> {
                if (now.isAfter(stoppedAt.computeIfAbsent(id, unused -> now).plus(WINDING_DOWN))) {
                    steps.retryOrFail(attempt, reason);
                    free(id);
                }
            });
        });
        stoppedAt.keySet().retainAll(running.keySet());
    }

    void saveLogs() {
        running.values().forEach(execution -> steps.saveLog(execution.attempt()));
    }

    /** Lets the attempts go on for a while, then stops them. No more can be started afterwards. */
    void drain(Duration patience, Outcome.Failed reason) throws InterruptedException {
        threads.shutdown();
        if (!threads.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            running.values().forEach(execution -> execution.attempt().stop(reason));
            if (!threads.awaitTermination(WINDING_DOWN.toMillis() / 2, TimeUnit.MILLISECONDS)) {
                threads.shutdownNow();
            }
        }
    }

    private void free(long id) {
        running.remove(id);
        onFree.run();
    }
}
