package dev.daybreak.scheduler.quality;

import dev.daybreak.dqc.explain.Explainer;
import dev.daybreak.dqc.explain.Surroundings;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.measure.MetricArchive;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.project.Project;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.text.Wording;
import dev.daybreak.sql.problem.DaybreakException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Adds explanations to the broken rules of a report. They are sought after the verdicts are in, and in a workspace of
 * their own, so that neither a failure nor the time limit can touch the run.
 */
public final class Explanations {
    /**
     * The limit for all of a run's broken rules together. It is short because their alert waits for the explanations.
     */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private static final int MOST_RESULTS = 10;

    private final CheckQueries checks;
    private final Project project;
    private final Map<String, String> overrides;

    public Explanations(CheckQueries checks, Project project, Map<String, String> overrides) {
        this.checks = checks;
        this.project = project;
        this.overrides = overrides;
    }

    public static boolean areWanted(QualityReport report) {
        return report.results().stream().anyMatch(CheckResult::isBroken);
    }

    /** @param workspace shows the run's rows as its outputs, or else has them stored. It is cancelled at the limit. */
    public QualityReport add(QualityReport report, InstanceKey key, Workspace workspace, Duration limit) {
        Map<CheckResult, Explanation> found = new HashMap<>();
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                workspace::cancel, CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS));
        var surroundings = new ProjectSurroundings(project, key, overrides, workspace, checks);
        List<TaskSubject> subjects = TaskSubject.allOf(project, key, overrides);
        for (CheckResult broken : report.problems().stream()
                .filter(CheckResult::isBroken)
                .limit(MOST_RESULTS)
                .toList()) {
            try {
                subjects.stream()
                        .filter(subject -> subject.table().equals(broken.table()))
                        .flatMap(subject -> explainer(subject, key, report, workspace, surroundings).stream())
                        .forEach(explainer -> explainer.explain(broken, known -> found.put(broken, known)));
            } catch (CancellationException outOfTime) {
                found.putIfAbsent(
                        broken,
                        new Explanation("no explanation was found within " + Wording.duration(limit), List.of(), null));
                break;
            } catch (RuntimeException failure) {
                found.putIfAbsent(
                        broken,
                        new Explanation(
                                "no explanation could be sought: " + DaybreakException.describe(failure),
                                List.of(),
                                null));
            }
        }
        deadline.cancel(false);
        return report.withResults(report.results().stream()
                .map(result -> result.explainedBy(found.getOrDefault(result, Explanation.NONE)))
                .toList());
    }

    private Optional<Explainer> explainer(
            TaskSubject subject,
            InstanceKey key,
            QualityReport report,
            Workspace workspace,
            Surroundings surroundings) {
        var source = new Surroundings.Source(Optional.of(key.task()), subject.template(), 0);
        MetricArchive archive = new StoredMetrics(checks.dsl(), key.task(), subject.historyName())
                .with(subject.historyName(), List.of(report));
        Optional<Surroundings.Place> rows = workspace.outputs().stream()
                        .anyMatch(output -> output.table().name().equals(subject.table()))
                ? Optional.of(new Surroundings.Place(subject.table(), Slice.STAGED))
                : surroundings.placeOf(source, subject.cycle());
        return rows.map(today -> new Explainer(workspace, surroundings, archive, subject, source, today));
    }
}
