package dev.daybreak.app.json;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.alert.Acknowledgement;
import dev.daybreak.scheduler.alert.Alert;
import dev.daybreak.scheduler.alert.AlertKind;
import dev.daybreak.scheduler.alert.StoredAlert;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code alerts --format json} and {@code /api/v1/alerts} return. */
public record AlertsJson(List<Entry> alerts) {

    public record Entry(
            long id,
            Instant raisedAt,
            AlertKind kind,
            String title,
            @Nullable String task,
            Optional<String> bizdate,
            String summary,
            boolean open,
            int instances,
            int unresolved,
            Optional<Acknowledgement> acknowledged,
            Optional<Instant> escalatedAt,
            @Nullable Long summaryId,
            List<StoredAlert.Delivery> deliveries) {}

    public static AlertsJson of(List<StoredAlert> alerts) {
        return new AlertsJson(alerts.stream().map(AlertsJson::entry).toList());
    }

    public static Entry entry(StoredAlert stored) {
        Alert alert = stored.alert();
        return new Entry(
                stored.id(),
                stored.raisedAt(),
                alert.kind(),
                alert.title(),
                alert.task(),
                Optional.ofNullable(alert.bizdate()).map(Bizdates::format),
                alert.summary(),
                stored.open(),
                stored.instances(),
                stored.unresolved(),
                stored.acknowledgement(),
                stored.escalatedAt(),
                stored.summaryId(),
                stored.deliveries());
    }
}
