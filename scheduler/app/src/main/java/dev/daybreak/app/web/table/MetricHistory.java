package dev.daybreak.app.web.table;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.daybreak.app.web.chart.Chart;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.scheduler.quality.RecordedCheck;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One rule's results for a table, or for one group of its rows. */
public record MetricHistory(RecordedCheck latest, Chart chart) {
    private static final int MOST_POINTS = 72;

    /** Drift has no one number to chart. Each other rule and group, those in trouble now first, and then those whose value moves. */
    static List<List<RecordedCheck>> series(List<RecordedCheck> checks) {
        Map<List<String>, List<RecordedCheck>> byRule = checks.stream()
                .filter(check -> !check.result().isDrift())
                .collect(groupingBy(
                        check -> List.of(
                                check.key().task(),
                                check.result().rule(),
                                check.result().group()),
                        LinkedHashMap::new,
                        toList()));
        return byRule.values().stream()
                .sorted(comparing(MetricHistory::trouble).reversed().thenComparing(MetricHistory::isConstant))
                .toList();
    }

    static MetricHistory of(List<RecordedCheck> series) {
        return new MetricHistory(
                series.get(series.size() - 1),
                Chart.ofChecks(series.subList(Math.max(0, series.size() - MOST_POINTS), series.size())));
    }

    private static Verdict trouble(List<RecordedCheck> series) {
        Verdict latest = series.get(series.size() - 1).result().verdict();
        return latest.isProblem() ? latest : Verdict.PASS;
    }

    private static boolean isConstant(List<RecordedCheck> series) {
        return series.stream()
                        .map(check ->
                                Optional.ofNullable(check.result().finding().value()))
                        .distinct()
                        .count()
                == 1;
    }
}
