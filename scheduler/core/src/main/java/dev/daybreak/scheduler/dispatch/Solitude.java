package dev.daybreak.scheduler.dispatch;

import dev.daybreak.scheduler.instance.Claim;
import dev.daybreak.scheduler.instance.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Lets an attempt run with nothing beside it, after the one before died with its process or ran out of memory. When
 * several die together nobody knows which was the cause, and if they were retried together, the innocent ones would use
 * up their retries too.
 *
 * <p>The process first lets its running attempts finish, and then starts nothing beside the lone one. Neither wait
 * lasts longer than {@link #PATIENCE}, or one long task would hold up the whole day.
 */
final class Solitude {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private record Wish(String lane, Instant since) {}

    private Optional<Wish> wish = Optional.empty();

    /** Whether an attempt has the process to itself, so that nothing may start. */
    static boolean isKept(List<Lease> running, Instant now) {
        return running.stream()
                .anyMatch(
                        lease -> lease.alone() && now.isBefore(lease.startedAt().plus(PATIENCE)));
    }

    /** Whether work that has to run alone may start now. */
    boolean canBegin(List<Lease> running, Instant now) {
        return running.isEmpty()
                || wish.filter(waiting -> !now.isBefore(waiting.since().plus(PATIENCE)))
                        .isPresent();
    }

    /** Whether this lane is to be asked before the others, which would otherwise keep the process busy. */
    boolean isAwaitedBy(String lane) {
        return wish.filter(waiting -> waiting.lane().equals(lane)).isPresent();
    }

    void note(String lane, Claim claim, Instant now) {
        if (claim == Claim.Missed.NEEDS_SOLITUDE && !isAwaitedBy(lane)) {
            wish = Optional.of(new Wish(lane, now));
        } else if (claim instanceof Claim.Taken taken
                ? taken.lease().alone()
                : claim == Claim.Missed.NOTHING_DUE && isAwaitedBy(lane)) {
            wish = Optional.empty();
        }
    }
}
