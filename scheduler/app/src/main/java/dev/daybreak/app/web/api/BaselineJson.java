package dev.daybreak.app.web.api;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.BaselineState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One baseline on one bizdate. {@code finish} is predicted or actual, and null while a person is needed. */
public record BaselineJson(
        String name,
        String bizdate,
        BaselineState state,
        Instant committedAt,
        Optional<Instant> finish,
        List<String> criticalPath) {

    static BaselineJson of(BaselineForecast forecast) {
        List<String> path = forecast.criticalPath().stream()
                .map(step -> step.instance().key().toString())
                .toList();
        return new BaselineJson(
                forecast.name(),
                Bizdates.format(forecast.bizdate()),
                forecast.state(),
                forecast.committedAt(),
                forecast.finish(),
                path);
    }
}
