package dev.daybreak.app.web.task;

import com.google.common.collect.Lists;
import dev.daybreak.app.web.chart.Chart;
import dev.daybreak.app.web.http.Backend;
import dev.daybreak.app.web.http.Lookup;
import dev.daybreak.app.web.page.Links;
import dev.daybreak.app.web.page.Pages;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.task.Task;
import dev.daybreak.scheduler.audit.AuditEntry;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.overview.InstanceBrief;
import io.javalin.config.RoutesConfig;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** {@code /tasks/{task}}. */
public record TaskRoutes(Backend backend, Pages pages) {
    private static final int RUNS_CHARTED = 60;
    private static final int RUNS_LISTED = 7;
    private static final int AUDIT_ENTRIES = 8;

    /**
     * @param latest newest first
     * @param outdated those of the charted runs that are outdated, oldest first
     */
    public record View(
            Task task,
            Listing listing,
            int priority,
            boolean paused,
            LocalDate today,
            Neighbours parents,
            Neighbours children,
            Chart durations,
            Optional<Duration> median,
            List<InstanceBrief> latest,
            List<InstanceKey> outdated,
            List<AuditEntry> audit) {

        /** The backfill form, filled in to rerun them. */
        public String rerunOutdated() {
            String form = Links.with("/backfills/new?downstream=true&resume=true&outdated=true", "task", task.name());
            return Links.with(
                    Links.with(form, "from", outdated.get(0).bizdate()),
                    "to",
                    outdated.get(outdated.size() - 1).bizdate());
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/tasks/{task}", ctx -> pages.render(ctx, "task/task", view(new Lookup(backend, ctx).task())));
    }

    private View view(Task task) {
        Project project = backend.project();
        List<InstanceBrief> runs = backend.overview().latestRuns(task.name(), RUNS_CHARTED);
        List<Duration> durations =
                runs.stream().flatMap(run -> run.duration().stream()).sorted().toList();
        return new View(
                task,
                Listing.of(task, Redaction.of(project.config())),
                project.priority(task.name()),
                backend.pausedTasks().contains(task.name()),
                backend.today(),
                Neighbours.today(backend, project.graph().parents(task.name())),
                Neighbours.today(backend, project.graph().children(task.name())),
                Chart.ofDurations(runs),
                durations.stream().skip(durations.size() / 2).findFirst(),
                Lists.reverse(runs).stream().limit(RUNS_LISTED).toList(),
                backend.instances().findAll(Lists.transform(runs, InstanceBrief::key)).stream()
                        .filter(InstanceView::outdated)
                        .map(InstanceView::key)
                        .toList(),
                backend.audit().of(task.name(), AUDIT_ENTRIES));
    }
}
