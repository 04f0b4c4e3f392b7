package dev.daybreak.app.web.home;

import dev.daybreak.app.web.page.Mark;
import dev.daybreak.app.web.page.Text;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.ForecastText;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.Status;
import java.util.Optional;

/** One baseline, as the home page shows it. */
public record BaselineCard(BaselineForecast forecast, String outlook) {

    static BaselineCard of(Project project, BaselineForecast forecast) {
        return new BaselineCard(forecast, new ForecastText(project, forecast).outlook());
    }

    public Mark mark() {
        Status alike = switch (forecast.state()) {
            case ON_TRACK -> Status.RUNNING;
            case AT_RISK -> Status.WARNED;
            case LATE, MISSED -> Status.FAILED;
            case MET -> Status.SUCCEEDED;
        };
        return Mark.of(alike).called(Text.sentence(forecast.state().label()));
    }

    /** The first step of the critical path that is not done. */
    public Optional<InstanceKey> waitsFor() {
        return forecast.criticalPath().stream()
                .map(BaselineForecast.Step::instance)
                .filter(instance -> !instance.state().releasesChildren())
                .map(InstanceView::key)
                .findFirst();
    }
}
