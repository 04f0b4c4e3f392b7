package dev.daybreak.app.web.home;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.DateChoice;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.overview.Tally;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** {@code /}. */
public record HomeRoutes(Backend backend, Pages pages) {

    public record View(
            DateChoice dates,
            Headline headline,
            Tally tally,
            List<BaselineCard> baselines,
            Attention attention,
            Grid grid,
            SchedulerHealth health) {

        /** The leading cause among those that leave the shown day alone. */
        public Optional<CauseRow> elsewhere() {
            return attention.causes().stream()
                    .filter(row -> !row.cause().bizdates().contains(dates.date()))
                    .findFirst();
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/", ctx -> pages.render(ctx, "home/home", view(Parameters.of(ctx))));
    }

    private View view(Parameters given) {
        DateChoice dates = DateChoice.of(backend, given);
        // In a large project the forecast takes as long as all the rest, so the two go side by side.
        var forecasts = CompletableFuture.supplyAsync(() -> backend.baselines(dates.date()));
        Tally tally = backend.overview().tally(dates.date());
        Set<String> paused = backend.pausedTasks();
        Attention attention = Attention.of(backend, dates.date(), paused);
        SchedulerHealth health = backend.scheduler().health();
        Grid grid = Grid.of(backend, dates.date(), paused, given);
        return new View(
                dates,
                new Headlines(backend, dates, tally, forecasts.join()).of(attention, health),
                tally,
                forecasts.join().stream()
                        .map(forecast -> BaselineCard.of(backend.project(), forecast))
                        .toList(),
                attention,
                grid,
                health);
    }
}
