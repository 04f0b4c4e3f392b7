package dev.daybreak.app.json;

import dev.daybreak.dqc.judge.Band;
import dev.daybreak.dqc.judge.CheckResult;
import dev.daybreak.dqc.judge.Explanation;
import dev.daybreak.dqc.judge.Finding;
import dev.daybreak.dqc.judge.Sample;
import dev.daybreak.dqc.judge.Verdict;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.scheduler.quality.RecordedCheck;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A check result, as {@code checks} and {@code /api/v1/checks} give it.
 *
 * @param at the scheduled time, for a task that runs several times a day
 */
public record CheckJson(
        String task,
        String table,
        String bizdate,
        String rule,
        Optional<String> group,
        @Nullable BigDecimal value,
        @Nullable BigDecimal reference,
        Verdict verdict,
        String message,
        Optional<String> at,
        long rows,
        boolean published,
        Optional<Band> warnBand,
        Optional<Band> blockBand,
        Optional<Sample> sample,
        Optional<String> column,
        List<Explanation.Segment> explanation,
        Optional<Origin> origin,
        List<String> explanationText) {

    /** Where a change first appears. */
    public record Origin(
            @Nullable String task, String table, @Nullable String column) {}

    public static String document(List<RecordedCheck> checks) {
        return Json.of(Map.of("results", checks.stream().map(CheckJson::of).toList()));
    }

    private static CheckJson of(RecordedCheck check) {
        CheckResult result = check.result();
        Finding finding = result.finding();
        return new CheckJson(
                check.key().task(),
                result.table().toString(),
                Bizdates.format(check.key().bizdate()),
                result.rule(),
                unless("", result.group()),
                finding.value(),
                finding.reference(),
                finding.verdict(),
                finding.message(),
                unless(InstanceKey.WHOLE_DAY, check.key().slot()).map(Object::toString),
                result.rows(),
                check.published(),
                unless(Band.OPEN, finding.warnBand()),
                unless(Band.OPEN, finding.blockBand()),
                unless(Sample.NONE, result.sample()),
                unless("", result.column()),
                result.explanation().segments(),
                Optional.ofNullable(result.explanation().origin())
                        .map(origin -> new Origin(origin.task(), origin.table(), origin.column())),
                result.explanation().sentences());
    }

    private static <T> Optional<T> unless(T absent, T value) {
        return value.equals(absent) ? Optional.empty() : Optional.of(value);
    }
}
