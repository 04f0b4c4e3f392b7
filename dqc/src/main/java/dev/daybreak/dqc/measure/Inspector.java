package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.EmptyOutput;
import dev.daybreak.dqc.judge.Evidence;
import dev.daybreak.dqc.judge.Judge;
import dev.daybreak.dqc.judge.Measurement;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Measures and judges one table of one run. It reads the workspace and the archive, and changes neither. */
public final class Inspector {

    private final Workspace workspace;
    private final MetricArchive archive;
    private final Subject subject;

    public Inspector(Workspace workspace, MetricArchive archive, Subject subject) {
        this.workspace = workspace;
        this.archive = archive;
        this.subject = subject;
    }

    /** Checks what the workspace has staged for the table. */
    public QualityReport inspectStaged(Predecessors earlier) {
        QualityReport report =
                inspect(Slice.STAGED, () -> new StoredDays(workspace, subject).likeTheStagedRows(), earlier);
        return guarded(report, guard -> guard.ofStaged(earlier::await));
    }

    /** Checks the bizdate's stored partitions as if the run had just written them. */
    public QualityReport replay() {
        return guarded(inspectStored(), EmptyGuard::ofStored);
    }

    /** Checks the partitions that are stored for the bizdate, or the whole of a table that has no dated ones. */
    public QualityReport inspectStored() {
        StoredDays days = new StoredDays(workspace, subject);
        return inspect(new Slice.Stored(days.today()), days::all, Predecessors.NONE);
    }

    /** Whether the warehouse still has this run's data, with rows or without. */
    public boolean isStored() {
        return new StoredDays(workspace, subject).hasToday();
    }

    /** Lets the default rule block, unless a rule of the task's own has already judged whether rows are missing. */
    private QualityReport guarded(QualityReport report, Function<EmptyGuard, Optional<String>> cause) {
        if (!subject.suite().hasDefault() || ownRuleJudgedRows(report)) {
            return report;
        }
        return cause.apply(new EmptyGuard(workspace, archive, subject))
                .map(why -> {
                    List<CheckResult> results = new ArrayList<>(report.results());
                    results.set(0, EmptyOutput.blocked(results.get(0), why));
                    return report.withResults(results);
                })
                .orElse(report);
    }

    private boolean ownRuleJudgedRows(QualityReport report) {
        return subject.suite().rules().stream()
                .skip(1)
                .filter(Rule::watchesForMissingRows)
                .flatMap(rule ->
                        report.results().stream().filter(result -> result.rule().equals(rule.text())))
                .anyMatch(result -> result.verdict() != Verdict.NO_HISTORY && result.verdict() != Verdict.ERROR);
    }

    private QualityReport inspect(
            Slice slice, Supplier<Map<LocalDate, PartitionFilter>> earlierDays, Predecessors earlier) {
        CheckedRows rows = new CheckedRows(workspace, subject.table(), slice);
        Supplier<Map<LocalDate, PartitionFilter>> storedDays = Suppliers.memoize(earlierDays::get);
        try (var watch = new DriftWatch(rows, archive, subject, earlier)) {
            return applyRules(rows, storedDays).plus(watch.inspect(storedDays));
        }
    }

    private QualityReport applyRules(CheckedRows rows, Supplier<Map<LocalDate, PartitionFilter>> storedDays) {
        Binding binding = subject.bindingOn(subject.cycle().bizdate());
        Map<String, Measurement> measured = new HashMap<>();
        subject.suite().measures().stream()
                .collect(groupingBy(series -> rows.judgedBy(series.metric())))
                .forEach((judged, series) -> measured.putAll(new Measurer(judged, binding).measure(series)));
        References references = References.find(subject, archive, workspace, storedDays);
        Evidence evidence = new Evidence(
                subject.table(),
                subject.cycle(),
                subject.holidays(),
                subject.suite().allowEmpty(),
                measured,
                references.histories());
        Sampler sampler = new Sampler(rows, binding, measured);
        List<CheckResult> results = subject.suite().rules().stream()
                .flatMap(rule -> withColumn(sampler.illustrate(rule, Judge.judge(rule, evidence)), rule, binding))
                .toList();
        List<MetricValues> today = MetricValues.of(subject.historyName(), subject.cycle(), measured);
        return new QualityReport(
                results,
                Stream.concat(references.measuredNow().stream(), today.stream()).toList(),
                List.of());
    }

    /** Names the column if the metric uses just one. A metric that could not be measured may not even parse. */
    private Stream<CheckResult> withColumn(List<CheckResult> results, Rule rule, Binding binding) {
        Set<String> columns = results.get(0).verdict() == Verdict.ERROR
                ? Set.of()
                : new MetricQueries(subject.table(), binding).columnsOf(rule.metric());
        return results.stream()
                .map(result ->
                        columns.size() == 1 ? result.about(columns.iterator().next()) : result);
    }
}
