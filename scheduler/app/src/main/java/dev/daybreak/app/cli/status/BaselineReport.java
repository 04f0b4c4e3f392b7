package dev.daybreak.app.cli.status;

import static java.util.stream.Collectors.joining;

import dev.daybreak.app.cli.Invocation;
import dev.daybreak.app.cli.Services;
import dev.daybreak.app.cli.output.TextTable;
import dev.daybreak.project.LoadResult;
import dev.daybreak.project.ProjectLoader;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.BaselineState;
import dev.daybreak.scheduler.baseline.Baselines;
import dev.daybreak.scheduler.baseline.ForecastText;
import java.time.LocalDate;

/**
 * Prints the forecast of a day's baselines for {@code status}. It prints nothing while a script is broken, because a
 * forecast needs the whole task graph.
 */
record BaselineReport(Invocation invocation, Services services) {

    void print(LocalDate bizdate) {
        if (services.config().baselines().isEmpty() || !hasBeenServed()) {
            return;
        }
        LoadResult loaded = ProjectLoader.load(invocation.directory());
        if (loaded.isValid()) {
            new Baselines(services.queries())
                    .on(loaded.project(), bizdate)
                    .forEach(forecast -> print(new ForecastText(loaded.project(), forecast)));
        }
    }

    private boolean hasBeenServed() {
        return services.queries().lastReconciled().isPresent();
    }

    private void print(ForecastText text) {
        BaselineForecast forecast = text.forecast();
        invocation.out().println();
        line("Baseline " + forecast.name() + ": " + forecast.state().label() + ". " + text.outlook());
        if (forecast.state() != BaselineState.MET) {
            line("  Critical path: "
                    + forecast.criticalPath().stream()
                            .map(step -> step.instance().key().task())
                            .collect(joining(" -> ")));
        }
    }

    private void line(String text) {
        invocation.out().println(TextTable.printable(text));
    }
}
