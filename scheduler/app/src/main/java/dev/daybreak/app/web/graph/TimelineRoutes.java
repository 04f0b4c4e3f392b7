package dev.daybreak.app.web.graph;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Parameters;
import dev.daybreak.app.web.page.DateChoice;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.app.web.page.Paging;
import dev.daybreak.project.Project;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code /timeline}, with {@code critical=true} for the critical path alone. */
public record TimelineRoutes(Backend backend, Pages pages) {
    private static final int LANES_A_PAGE = 100;

    public record View(
            DateChoice dates,
            Optional<Timeline> timeline,
            Paging<Timeline.Lane> lanes,
            boolean criticalOnly,
            long unstarted) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/timeline", ctx -> pages.render(ctx, "graph/timeline", view(Parameters.of(ctx))));
    }

    /** What the baselines need or, without any, the daily work. An hourly task is always last, and explains nothing. */
    private static Set<String> goals(Project project) {
        List<String> promised = project.config().baselines().stream()
                .flatMap(baseline -> project.members(baseline).stream())
                .toList();
        return promised.isEmpty()
                ? project.tasks().stream()
                        .filter(task -> task.schedule().onceADayAt().isPresent())
                        .map(Task::name)
                        .collect(toSet())
                : project.graph().withAncestors(promised);
    }

    private View view(Parameters given) {
        Project project = backend.project();
        DateChoice dates = DateChoice.of(backend, given);
        boolean criticalOnly = given.flag("critical");
        List<InstanceBrief> runs = backend.overview().runs(dates.date());
        Optional<Timeline> timeline = Timeline.of(
                runs,
                project.graph()::parents,
                goals(project)::contains,
                backend.clock().instant());
        List<Timeline.Lane> lanes = timeline.map(Timeline::lanes).orElse(List.of()).stream()
                .filter(lane -> lane.critical() || !criticalOnly)
                .toList();
        return new View(
                dates,
                timeline,
                Paging.of(lanes, LANES_A_PAGE, given),
                criticalOnly,
                runs.stream()
                        .filter(run -> run.startedAt().isEmpty() && run.status() != Status.SKIPPED)
                        .count());
    }
}
