package dev.daybreak.project.config;

import dev.daybreak.sql.problem.ErrorCode;
import java.time.Duration;
import java.util.Optional;

/**
 * What the queries and downloads of the status page may take.
 *
 * @param atOnce how many run at the same time
 * @param memoryBytes for each, beside the schedule's memory
 * @param diskBytes for each: what it spills, and the file that it makes
 * @param rows the most that are shown
 */
public record QueryLimits(
        int atOnce,
        long memoryBytes,
        long diskBytes,
        Duration timeout,
        int rows,
        Duration downloadTimeout,
        int downloadRows) {
    public static final QueryLimits DEFAULT = new QueryLimits(
            2, 512L << 20, 10L << 30, Duration.ofMinutes(1), 10_000, Duration.ofMinutes(10), 50_000_000);

    /** Each holds a connection to the state database at times, and the schedule needs most of those. */
    public static final int MOST_AT_ONCE = 8;

    static Optional<QueryLimits> read(Section query) {
        var values = new Values(ErrorCode.INVALID_CONFIG);
        return Optional.of(new QueryLimits(
                query.value("at_once", value -> values.integer(value, 1, MOST_AT_ONCE))
                        .orElse(DEFAULT.atOnce),
                query.value("memory", values::size).orElse(DEFAULT.memoryBytes),
                query.value("disk", values::size).orElse(DEFAULT.diskBytes),
                query.value("timeout", values::positiveDuration).orElse(DEFAULT.timeout),
                query.value("rows", value -> values.integer(value, 1, 1_000_000))
                        .orElse(DEFAULT.rows),
                query.value("download_timeout", values::positiveDuration).orElse(DEFAULT.downloadTimeout),
                query.value("download_rows", value -> values.integer(value, 1, Integer.MAX_VALUE))
                        .orElse(DEFAULT.downloadRows)));
    }
}
