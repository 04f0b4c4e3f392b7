package dev.daybreak.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.regex.Pattern;

/** How long a task's instances took from claim to publish, which leaves out the start of the command. */
public final class InstanceTimes {
    private static final Pattern CHECKING = Pattern.compile("checks took (\\d+) ms");

    private InstanceTimes() {}

    /** For the project in {@link Bench#scratch}, over a range of bizdates. */
    public static double medianMillis(Bench bench, String task, String from, String to) throws IOException {
        String status = bench.daybreak(bench.scratch(), "status", task, "--from", from, "--to", to, "--format", "json");
        return Quantiles.median()
                .compute(new ObjectMapper()
                        .readTree(status)
                        .get("instances")
                        .valueStream()
                        .map(instance -> Duration.between(time(instance, "started_at"), time(instance, "finished_at")))
                        .map(Duration::toMillis)
                        .toList());
    }

    private static OffsetDateTime time(JsonNode instance, String field) {
        return OffsetDateTime.parse(instance.get(field).asText());
    }

    /**
     * The time of an instance's checks, from its log. That is steadier than the difference between a task with checks
     * and one without, which the machine's jitter can exceed.
     */
    public static long checkingMillis(Bench bench, String task, String bizdate) {
        String log = bench.daybreak(bench.scratch(), "logs", task, "--bizdate", bizdate);
        return Long.parseLong(
                CHECKING.matcher(log).results().findFirst().orElseThrow().group(1));
    }
}
