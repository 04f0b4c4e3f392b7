package dev.daybreak.scheduler.quality;

import static java.util.stream.Collectors.joining;

import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.MetricWording;
import dev.daybreak.dqc.measure.QualityReport;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.alert.AlertBuilder;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells in an alert what a report found: the worst result in full, and the others in a line each. */
public final class QualityFacts {

    private static final int RECENT_RUNS = 8;

    private QualityFacts() {}

    /**
     * Call it on a report that has problems, after {@link QualityStore#record}, so that the history ends with this run.
     */
    public static AlertBuilder describe(
            CheckQueries checks, InstanceKey key, QualityReport report, AlertBuilder alert) {
        List<CheckResult> problems = report.problems();
        CheckResult worst = problems.get(0);
        // The subject line has room for the finding only if it comes first.
        alert.summary(worst.groupAndMessage())
                .fact("Table", worst.table().toString())
                .fact("Rule", worst.rule());
        Explanation explanation = worst.explanation();
        Explanation.Origin origin = explanation.origin();
        if (!explanation.where().isEmpty()) {
            alert.fact("Where", explanation.where());
        }
        if (origin != null) {
            alert.fact("Origin", origin.finding());
        }
        return (worst.isDrift() ? alert : withFigures(checks, key, worst, alert))
                .table(
                        "Other results",
                        List.of("Verdict", "Table", "Rule", "Finding"),
                        problems.stream()
                                .skip(1)
                                .map(other -> List.of(
                                        other.verdict().name(),
                                        other.table().toString(),
                                        other.rule(),
                                        Stream.concat(
                                                        Stream.of(other.groupAndMessage()),
                                                        other.explanation().sentences().stream())
                                                .collect(joining("; "))))
                                .toList());
    }

    /**
     * Adds the value, the reference, sample rows and recent runs. A drift result gets none of these, since it has no
     * single metric and its message gives the figures that matter.
     */
    private static AlertBuilder withFigures(
            CheckQueries checks, InstanceKey key, CheckResult worst, AlertBuilder alert) {
        return alert.fact("Value", number(worst.finding().value()))
                .fact("Reference", number(worst.finding().reference()))
                .fact("Rows checked", Long.toString(worst.rows()))
                .table(
                        "Offending rows",
                        worst.sample().columns(),
                        worst.sample().rows())
                .table(
                        "Recent runs",
                        List.of("Bizdate", "Value", "Reference", "Verdict"),
                        checks.history(key, worst, RECENT_RUNS).stream()
                                .map(QualityFacts::historyRow)
                                .toList());
    }

    private static List<String> historyRow(RecordedCheck run) {
        Finding finding = run.result().finding();
        return List.of(
                new Cycle(run.key().bizdate(), run.key().slot()).toString(),
                number(finding.value()),
                number(finding.reference()),
                finding.verdict().name());
    }

    private static String number(@Nullable BigDecimal value) {
        return value == null ? "none" : MetricWording.number(value);
    }
}
