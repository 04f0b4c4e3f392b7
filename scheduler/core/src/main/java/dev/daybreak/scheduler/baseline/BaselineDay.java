package dev.daybreak.scheduler.baseline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.BaselineConfig;
import dev.daybreak.project.order.Planner;
import dev.daybreak.scheduler.instance.InstanceView;
import dev.daybreak.scheduler.node.NodeView;
import dev.daybreak.scheduler.query.BaselineQueries;
import dev.daybreak.scheduler.query.Job;
import dev.daybreak.scheduler.query.Past;
import dev.daybreak.scheduler.query.RunSpan;
import dev.daybreak.scheduler.query.StateQueries;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Forecasts the baselines of one bizdate, from one snapshot of the state. */
final class BaselineDay {
    private final StateQueries queries;
    private final Project project;
    private final ZoneId zone;
    private final LocalDate bizdate;
    private final Instant now;
    private final Map<InstanceKey, Past> past;
    private final DayOutlook outlook;

    BaselineDay(StateQueries queries, Project project, LocalDate bizdate) {
        this.queries = queries;
        this.project = project;
        this.zone = project.config().timezone();
        this.bizdate = bizdate;
        this.now = queries.clock().instant();
        BaselineQueries reader = queries.baselines();
        List<BaselineConfig> baselines = project.config().baselines();
        Set<String> tasks = baselines.stream()
                .flatMap(baseline -> project.feeding(baseline).stream())
                .collect(Collectors.toSet());
        this.past = reader.past(tasks, bizdate);
        boolean allDelivered = baselines.stream()
                .flatMap(baseline -> promised(baseline).stream())
                .allMatch(key -> requireNonNull(past.get(key)).delivery().isPresent());
        List<Job> jobs = allDelivered ? List.of() : reader.jobs(Bizdates.at(now, zone));
        this.outlook = new DayOutlook(past, jobs, jobs.isEmpty() ? 0 : slots(), now);
    }

    List<BaselineForecast> forecasts() {
        return project.config().baselines().stream()
                .filter(this::isScheduled)
                .flatMap(baseline -> forecast(baseline).stream())
                .sorted(Comparator.comparing(BaselineForecast::committedAt))
                .toList();
    }

    private int slots() {
        int live = queries.servers().stream().mapToInt(NodeView::slots).sum();
        return live > 0 ? live : project.config().slots();
    }

    private boolean isScheduled(BaselineConfig baseline) {
        Set<String> tasks = project.feeding(baseline);
        return past.entrySet().stream()
                .anyMatch(entry -> entry.getValue().scheduled()
                        && tasks.contains(entry.getKey().task()));
    }

    private Optional<BaselineForecast> forecast(BaselineConfig baseline) {
        List<InstanceKey> promised = promised(baseline);
        List<String> unfinished = promised.stream()
                .filter(key -> outlook.delivery(key).isEmpty())
                .map(InstanceKey::task)
                .distinct()
                .toList();
        Instant committedAt = committedAt(baseline);
        Instant riskAt = committedAt.minus(baseline.margin());
        return outlook.latest(promised.stream()).map(last -> {
            Optional<Instant> finish = outlook.span(last).map(RunSpan::finish);
            BaselineState state;
            if (unfinished.isEmpty()) {
                state = isBy(finish, committedAt) ? BaselineState.MET : BaselineState.MISSED;
            } else if (now.isAfter(committedAt)) {
                state = BaselineState.LATE;
            } else {
                state = isBy(finish, riskAt) ? BaselineState.ON_TRACK : BaselineState.AT_RISK;
            }
            return new BaselineForecast(
                    baseline.name(), bizdate, committedAt, riskAt, state, finish, unfinished, pathTo(last));
        });
    }

    private List<InstanceKey> promised(BaselineConfig baseline) {
        return Commitment.of(project, baseline, bizdate).instances().stream()
                .filter(past::containsKey)
                .toList();
    }

    private List<BaselineForecast.Step> pathTo(InstanceKey last) {
        List<InstanceKey> path = outlook.criticalPath(last, this::parents, this::due);
        Map<InstanceKey, InstanceView> views =
                Maps.uniqueIndex(queries.instances().findAll(path), InstanceView::key);
        return path.stream()
                .map(key -> new BaselineForecast.Step(
                        requireNonNull(views.get(key)), outlook.span(key), outlook.usual(key)))
                .toList();
    }

    // The queue may still hold instances of a task that this version of the project lacks.
    private List<InstanceKey> parents(InstanceKey key) {
        return project.find(key.task()).isPresent() ? Planner.parents(project, key) : List.of();
    }

    private Instant due(InstanceKey key) {
        return project.find(key.task()).stream()
                .flatMap(task -> task.occurrences(key.bizdate()).stream())
                .filter(occurrence -> occurrence.key().equals(key))
                .map(occurrence -> occurrence.dueAt(zone))
                .findFirst()
                .orElse(Instant.MIN);
    }

    private Instant committedAt(BaselineConfig baseline) {
        return Bizdates.instantOf(baseline.committedFor(bizdate), zone);
    }

    private static boolean isBy(Optional<Instant> finish, Instant limit) {
        return finish.filter(time -> !time.isAfter(limit)).isPresent();
    }
}
