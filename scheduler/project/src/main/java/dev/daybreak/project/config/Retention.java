package dev.daybreak.project.config;

import java.time.Duration;

/**
 * Says how long Daybreak keeps what it no longer needs for running tasks.
 *
 * @param snapshots earlier versions of tables, and dropped tables; so long a publish can be undone
 * @param logs the logs of attempts, the record of queries, and mail files
 * @param history finished instances, check results and alerts
 */
public record Retention(Duration snapshots, Duration logs, Duration history) {
    public static final Retention DEFAULT =
            new Retention(Duration.ofDays(7), Duration.ofDays(30), Duration.ofDays(400));
}
