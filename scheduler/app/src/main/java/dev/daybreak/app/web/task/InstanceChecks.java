package dev.daybreak.app.web.task;

import static java.util.Comparator.comparing;

import dev.daybreak.app.web.chart.Chart;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.quality.CheckQueries;
import dev.daybreak.scheduler.quality.RecordedCheck;
import java.util.List;
import java.util.Optional;

/** An instance's check results: the worst few with their evidence, and the rest a line each, worst first. */
public record InstanceChecks(List<Detail> detailed, List<CheckResult> others, int total, boolean published) {
    private static final int MOST_DETAILED = 4;
    private static final int MOST_LISTED = 200;
    private static final int RESULTS_CHARTED = 30;

    /** @param history empty for a rule's first result */
    public record Detail(CheckResult result, Optional<Chart> history) {}

    static InstanceChecks of(CheckQueries queries, InstanceKey key) {
        List<RecordedCheck> recorded = queries.of(key);
        List<CheckResult> worstFirst = recorded.stream()
                .map(RecordedCheck::result)
                .sorted(comparing(CheckResult::verdict).reversed())
                .toList();
        List<Detail> detailed = worstFirst.stream()
                .filter(result -> result.verdict().isProblem())
                .limit(MOST_DETAILED)
                .map(result -> new Detail(
                        result,
                        Optional.of(queries.history(key, result, RESULTS_CHARTED))
                                .filter(history -> history.size() > 1 && !result.isDrift())
                                .map(Chart::ofChecks)))
                .toList();
        return new InstanceChecks(
                detailed,
                worstFirst.stream().skip(detailed.size()).limit(MOST_LISTED).toList(),
                recorded.size(),
                recorded.stream().allMatch(RecordedCheck::published));
    }

    public int unlisted() {
        return total - detailed.size() - others.size();
    }
}
