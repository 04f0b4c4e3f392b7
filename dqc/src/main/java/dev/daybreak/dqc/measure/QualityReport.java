package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.judge.CheckResult;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the checks of one run found.
 *
 * @param metrics the run's own, and those of earlier runs that had to be measured from their stored partitions
 * @param shapes likewise
 */
public record QualityReport(List<CheckResult> results, List<MetricValues> metrics, List<MeasuredShape> shapes) {

    public static final QualityReport EMPTY = new QualityReport(List.of(), List.of(), List.of());

    public QualityReport {
        results = List.copyOf(results);
        metrics = List.copyOf(metrics);
        shapes = List.copyOf(shapes);
    }

    public QualityReport plus(QualityReport other) {
        return new QualityReport(
                Stream.concat(results.stream(), other.results.stream()).toList(),
                Stream.concat(metrics.stream(), other.metrics.stream()).toList(),
                Stream.concat(shapes.stream(), other.shapes.stream()).toList());
    }

    public QualityReport withResults(List<CheckResult> others) {
        return new QualityReport(others, metrics, shapes);
    }

    /** Whether the run's data must not be published. */
    public boolean holds() {
        return results.stream().anyMatch(CheckResult::holds);
    }

    /** The results that call for an alert, those that hold the data first. */
    public List<CheckResult> problems() {
        return results.stream()
                .filter(result -> result.verdict().isProblem())
                .sorted(Comparator.comparing(CheckResult::holds).reversed())
                .toList();
    }

    /** One line on the worst result, as the reason of a blocked or warned instance; empty if all is well. */
    public String reason() {
        List<CheckResult> problems = problems();
        if (problems.isEmpty()) {
            return "";
        }
        return problems.get(0).summary() + (problems.size() > 1 ? "; and " + (problems.size() - 1) + " more" : "");
    }
}
