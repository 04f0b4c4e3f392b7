package dev.daybreak.app.json;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.instance.InstanceState;
import dev.daybreak.scheduler.instance.InstanceView;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An instance, as {@code status} and {@code /api/v1/instances} give it. Times carry the project's offset. */
public record InstanceJson(
        String task,
        String bizdate,
        OffsetDateTime scheduledAt,
        InstanceState state,
        String reason,
        boolean stale,
        boolean outdated,
        int attempts,
        Optional<OffsetDateTime> startedAt,
        Optional<OffsetDateTime> finishedAt) {

    public static String document(List<InstanceView> instances, ZoneId zone) {
        return Json.of(Map.of(
                "instances",
                instances.stream().map(instance -> of(instance, zone)).toList()));
    }

    private static InstanceJson of(InstanceView instance, ZoneId zone) {
        return new InstanceJson(
                instance.key().task(),
                Bizdates.format(instance.key().bizdate()),
                local(instance.scheduledAt(), zone),
                instance.state(),
                instance.reason(),
                instance.stale(),
                instance.outdated(),
                instance.attempts(),
                instance.startedAt().map(time -> local(time, zone)),
                instance.finishedAt().map(time -> local(time, zone)));
    }

    private static OffsetDateTime local(Instant time, ZoneId zone) {
        return OffsetDateTime.ofInstant(time.truncatedTo(ChronoUnit.MILLIS), zone);
    }
}
