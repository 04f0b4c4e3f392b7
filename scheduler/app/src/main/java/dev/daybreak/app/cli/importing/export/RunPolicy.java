package dev.daybreak.app.cli.importing.export;

import java.time.Duration;
import java.util.Optional;

/**
 * A DataWorks node's owner, and its settings for reruns, retries, timeout and priority.
 *
 * @param timeout zero for none; so too {@code retryDelay} and {@code priority}
 */
public record RunPolicy(
        Optional<String> owner, Reruns reruns, long retries, Duration retryDelay, Duration timeout, long priority) {

    public enum Reruns {
        ALWAYS,
        AFTER_FAILURE,
        NEVER
    }
}
