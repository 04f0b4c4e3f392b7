package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.anomaly.AnomalyModel;
import dev.daybreak.dqc.anomaly.ExpectedValue;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Rule;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Judges an {@code anomaly} rule, by comparing the value with the band that the anomaly model learns from the runs at
 * the same time of earlier days.
 */
final class AnomalyCriterion implements Criterion {

    /** Enough for a band, whose edges are estimates. */
    private static final MathContext SHOWN = new MathContext(8);

    private final Metric metric;
    private final Condition.Anomaly condition;
    private final LocalDate today;
    private final Holidays holidays;
    private final History history;

    AnomalyCriterion(Rule rule, Condition.Anomaly condition, Evidence evidence) {
        this.metric = rule.metric();
        this.condition = condition;
        this.today = evidence.cycle().bizdate();
        this.holidays = evidence.holidays();
        this.history = evidence.history(rule.series()).atTimeOf(evidence.cycle());
    }

    @Override
    public Set<String> expectedGroups() {
        return history.latestGroups();
    }

    @Override
    public Finding judge(String group, BigDecimal value, long rows) {
        NavigableMap<LocalDate, Double> earlier = new TreeMap<>();
        history.of(group).forEach((cycle, published) -> earlier.put(cycle.bizdate(), published.doubleValue()));
        AnomalyModel model = new AnomalyModel(condition.dayOfMonth(), holidays);
        return model.forecast(earlier, today, value.doubleValue())
                .map(forecast -> judge(value, rows, forecast))
                .orElseGet(() -> Finding.withoutReference(
                        Verdict.NO_HISTORY,
                        value,
                        MetricWording.statement(metric, value) + "; " + lack(model, earlier)));
    }

    private String lack(AnomalyModel model, NavigableMap<LocalDate, Double> earlier) {
        long days = model.ordinaryValues(earlier, today);
        if (days >= model.fewestValues()) {
            return "too few " + (holidays.isWorkday(today) ? "workdays" : "days off") + " are published to judge it by";
        }
        return "the band needs %d published days and has %d%s"
                .formatted(
                        model.fewestValues(),
                        days,
                        days < earlier.size() ? ", apart from holidays and worked weekends" : "");
    }

    private String kindOfDay() {
        if (holidays.isHoliday(today)) {
            return " on a holiday";
        }
        return holidays.isWorkedWeekend(today) ? " on a worked weekend" : "";
    }

    private Finding judge(BigDecimal value, long rows, ExpectedValue forecast) {
        BigDecimal expected = shown(forecast.expected());
        BigDecimal lower = shown(forecast.lower());
        BigDecimal upper = shown(forecast.upper());
        boolean below = value.compareTo(lower) < 0;
        boolean above = value.compareTo(upper) > 0;
        boolean limitsDrop = condition.direction().limitsDrop();
        boolean limitsRise = condition.direction().limitsRise();
        String message = "%s, %s the usual %s to %s; %s was expected%s%s%s"
                .formatted(
                        MetricWording.statement(metric, value),
                        below ? "below" : above ? "above" : "within",
                        MetricWording.estimate(metric, lower),
                        MetricWording.estimate(metric, upper),
                        MetricWording.estimate(metric, expected),
                        kindOfDay(),
                        MetricWording.checked(metric, rows),
                        holidays.notCovering(today)
                                .map(sentence -> "; " + sentence)
                                .orElse(""));
        return Finding.of(
                (below && limitsDrop) || (above && limitsRise) ? Verdict.breaking(condition.level()) : Verdict.PASS,
                value,
                expected,
                condition.level(),
                new Band(limitsDrop ? lower : null, limitsRise ? upper : null),
                message);
    }

    private static BigDecimal shown(double estimate) {
        return BigDecimal.valueOf(estimate).round(SHOWN);
    }
}
