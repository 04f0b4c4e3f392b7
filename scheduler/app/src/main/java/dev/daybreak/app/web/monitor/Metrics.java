package dev.daybreak.app.web.monitor;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.scheduler.baseline.BaselineForecast;
import dev.daybreak.scheduler.baseline.BaselineState;
import dev.daybreak.scheduler.node.NodeView;
import dev.daybreak.scheduler.node.SchedulerHealth;
import dev.daybreak.scheduler.overview.InstanceBrief;
import dev.daybreak.scheduler.overview.Status;
import dev.daybreak.sql.format.EnumNames;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One scrape. Every figure is read from the state database there and then, so all servers of a project agree, a
 * restart resets nothing, and a server that nobody scrapes pays nothing.
 */
final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Backend backend;

    private Metrics(Backend backend) {
        this.backend = backend;
    }

    static String scrape(Backend backend) {
        var metrics = new Metrics(backend);
        try {
            metrics.scheduler();
            metrics.today();
            metrics.trouble();
            metrics.baselines();
            return metrics.registry.scrape();
        } finally {
            metrics.registry.close();
        }
    }

    private void scheduler() {
        SchedulerHealth health = backend.scheduler().health();
        gauge(
                "scheduler.healthy",
                "1 while instances are being created and no background loop has died",
                health.healthy() ? 1 : 0);
        health.reconciledAt()
                .ifPresent(time -> gauge(
                        "scheduler.reconciled.timestamp.seconds",
                        "When every due instance was last known to exist",
                        (double) time.getEpochSecond()));
        gauge("servers", "Live serve processes", health.servers().size());
        gauge(
                "slots",
                "Slots of all live servers",
                health.servers().stream().mapToInt(NodeView::slots).sum());
        gauge("tasks", "Tasks in the project", backend.project().tasks().size());
        Runtime jvm = Runtime.getRuntime();
        gauge("heap.used.bytes", "Java heap in use by this server", (double) (jvm.totalMemory() - jvm.freeMemory()));
    }

    private void today() {
        LocalDate today = backend.today();
        List<InstanceBrief> runs = backend.overview().runs(today);
        for (Status status : Status.values()) {
            long count = runs.stream().filter(run -> run.status() == status).count();
            gauge("instances", "Today's instances by status", (double) count, "status", EnumNames.lower(status));
        }
        Map<String, Duration> latest = new HashMap<>();
        runs.forEach(
                run -> run.duration().ifPresent(time -> latest.put(run.key().task(), time)));
        latest.forEach((task, time) -> gauge(
                "task.duration.seconds",
                "How long the task's latest attempt of today took",
                time.toMillis() / 1000.0,
                "task",
                task));
        Map<Verdict, Integer> verdicts = backend.checks().countByVerdict(today);
        for (Verdict verdict : Verdict.values()) {
            gauge(
                    "checks",
                    "Today's check results by verdict",
                    verdicts.getOrDefault(verdict, 0),
                    "verdict",
                    EnumNames.lower(verdict));
        }
    }

    private void trouble() {
        gauge(
                "instances.needing.person",
                "Failed or blocked instances, as the home page lists them",
                backend.overview().needingAPerson(backend.today()).size());
        gauge(
                "instances.stale",
                "Stale instances of any date",
                backend.overview().stale().size());
        gauge("tasks.paused", "Paused tasks", backend.pausedTasks().size());
        gauge(
                "project.errors",
                "Errors that keep the project's present files from being used",
                backend.scheduler().projectErrors().size());
        gauge(
                "alerts.undelivered",
                "Alerts that a channel has failed to deliver",
                backend.alerts().countInTrouble());
    }

    private void baselines() {
        for (BaselineForecast forecast : backend.baselines(backend.today())) {
            for (BaselineState state : BaselineState.values()) {
                gauge(
                        "baseline.state",
                        "1 for the state that today's baseline is in",
                        forecast.state() == state ? 1 : 0,
                        "baseline",
                        forecast.name(),
                        "state",
                        EnumNames.lower(state));
            }
            forecast.finish()
                    .ifPresent(finish -> gauge(
                            "baseline.slack.seconds",
                            "The committed time less the predicted or actual finish",
                            (double) Duration.between(finish, forecast.committedAt())
                                    .toSeconds(),
                            "baseline",
                            forecast.name()));
        }
    }

    private void gauge(String name, String description, double value, String... tags) {
        Gauge.builder("daybreak." + name, () -> value)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
