package dev.daybreak.scheduler.node;

import java.time.Duration;

/**
 * The real-time intervals of a scheduler. None of them delays work that becomes ready: a notification starts that.
 *
 * @param poll how often delayed work and {@code wait_for} conditions are looked at, and live logs are stored
 * @param lease how long a silent process is taken to be alive
 * @param reconcile how often a server compares owed instances with existing ones, besides when a trigger fires
 * @param reload how often a server looks for changes to the project's files
 * @param drain how long a stopping server lets its attempts go on
 */
public record Pace(Duration poll, Duration lease, Duration reconcile, Duration reload, Duration drain) {
    public static final Pace DEFAULT = new Pace(
            Duration.ofSeconds(1),
            Duration.ofSeconds(30),
            Duration.ofSeconds(15),
            Duration.ofSeconds(2),
            Duration.ofSeconds(20));

    public Duration heartbeat() {
        return lease.dividedBy(6);
    }
}
