package dev.daybreak.dqc.judge;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Amount;
import dev.daybreak.dqc.rule.Bound;
import dev.daybreak.dqc.rule.Comparison;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Level;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Reference;
import dev.daybreak.dqc.rule.Rule;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges a {@code change}, {@code rise} or {@code drop} rule, by comparing the value with those of earlier runs. If the
 * rule names several references, the worst of their verdicts counts.
 */
final class ChangeCriterion implements Criterion {

    private final Metric metric;
    private final Condition.Change condition;
    private final Cycle today;
    private final Holidays holidays;
    private final History everyRun;
    private final History sameTimeOfDay;

    ChangeCriterion(Rule rule, Condition.Change condition, Evidence evidence) {
        this.metric = rule.metric();
        this.condition = condition;
        this.today = evidence.cycle();
        this.holidays = evidence.holidays();
        this.everyRun = evidence.history(rule.series());
        this.sameTimeOfDay = everyRun.atTimeOf(today);
    }

    @Override
    public Set<String> expectedGroups() {
        return condition.references().stream()
                .flatMap(reference ->
                        ReferenceValue.cyclesOf(
                                reference,
                                today,
                                holidays,
                                historyFor(reference).cycles())
                                .values()
                                .stream())
                .flatMap(groups -> groups.keySet().stream())
                .collect(toSet());
    }

    @Override
    public Finding judge(String group, BigDecimal value, long rows) {
        List<ReferenceValue> baselines = condition.references().stream()
                .flatMap(reference ->
                        ReferenceValue.of(
                                reference,
                                today,
                                holidays,
                                historyFor(reference).of(group))
                                .stream())
                .toList();
        if (baselines.isEmpty()) {
            String message = MetricWording.statement(metric, value) + "; nothing published yet to compare it with";
            return Finding.withoutReference(Verdict.NO_HISTORY, value, message);
        }
        ReferenceValue worst = baselines.stream()
                .max(Comparator.comparing(baseline -> verdict(value, baseline)))
                .orElseThrow();
        Verdict verdict = verdict(value, worst);
        String message = "%s, %s %s; %s%s%s"
                .formatted(
                        MetricWording.statement(metric, value),
                        movement(value, worst.value()),
                        worst.origin(),
                        demand(verdict),
                        MetricWording.checked(metric, rows),
                        calendarRemark());
        return new Finding(
                verdict, value, worst.value(), band(Level.WARN, baselines), band(Level.BLOCK, baselines), message);
    }

    /** The previous workday is only a guess where the list of holidays does not reach. */
    private String calendarRemark() {
        LocalDate bizdate = today.bizdate();
        return condition.references().stream()
                .filter(reference -> reference.kind() == Reference.Kind.PREVIOUS_WORKDAY)
                .flatMap(reference -> Stream.of(reference.firstDate(bizdate, holidays), bizdate))
                .flatMap(date -> holidays.notCovering(date).stream())
                .findFirst()
                .map(sentence -> "; " + sentence)
                .orElse("");
    }

    private History historyFor(Reference reference) {
        return reference.kind() == Reference.Kind.PREVIOUS ? everyRun : sameTimeOfDay;
    }

    private Verdict verdict(BigDecimal value, ReferenceValue baseline) {
        return condition.limits().stream()
                .filter(limit -> !limit.bounds().stream().allMatch(bound -> keeps(bound, value, baseline.value())))
                .map(limit -> Verdict.breaking(limit.level()))
                .max(Comparator.naturalOrder())
                .orElse(Verdict.PASS);
    }

    /** Compares values rather than ratios, so a threshold is met exactly and any move from 0 exceeds it. */
    private static boolean keeps(Bound<Amount> bound, BigDecimal value, BigDecimal reference) {
        return value.compareTo(reference) == 0
                ? bound.comparison().holds(BigDecimal.ZERO, bound.operand().value())
                : bound.comparison().holds(value, edge(bound.operand(), reference));
    }

    private static BigDecimal edge(Amount change, BigDecimal reference) {
        return reference.add(change.percent() ? change.value().multiply(reference.abs()) : change.value());
    }

    private Band band(Level level, List<ReferenceValue> baselines) {
        Band band = Band.OPEN;
        for (Bound<Amount> bound : boundsAt(level)) {
            for (ReferenceValue baseline : baselines) {
                band = band.and(bound.comparison(), edge(bound.operand(), baseline.value()));
            }
        }
        return band;
    }

    private List<Bound<Amount>> boundsAt(Level level) {
        return condition.limits().stream()
                .filter(limit -> limit.level() == level)
                .flatMap(limit -> limit.bounds().stream())
                .toList();
    }

    private String movement(BigDecimal value, BigDecimal reference) {
        BigDecimal change = value.subtract(reference);
        String from = MetricWording.value(metric, reference);
        if (change.signum() == 0) {
            return "unchanged from " + from;
        }
        String share = reference.signum() == 0
                ? ""
                : " ("
                        + MetricWording.percent(
                                change.divide(reference, MathContext.DECIMAL64).abs()) + ")";
        return (change.signum() > 0 ? "up " : "down ") + MetricWording.value(metric, change.abs()) + share + " from "
                + from;
    }

    /** The limit that was broken, or else the tightest. */
    private String demand(Verdict verdict) {
        boolean block = verdict == Verdict.BLOCK || boundsAt(Level.WARN).isEmpty();
        List<Bound<Amount>> bounds = boundsAt(block ? Level.BLOCK : Level.WARN);
        if (!bounds.stream().allMatch(ChangeCriterion::isThreshold)) {
            return "the change must be "
                    + bounds.stream()
                            .map(bound -> bound.comparison().phrase() + " " + signed(bound.operand()))
                            .collect(joining(" and "));
        }
        Amount last = bounds.get(bounds.size() - 1).operand();
        return bounds.get(0).operand().negate().equals(last)
                ? "the limit is " + size(last) + " either way"
                : "the limit is " + bounds.stream().map(this::allowance).collect(joining(" or "));
    }

    /** Whether the bound only says how far the value may move in one direction. */
    private static boolean isThreshold(Bound<Amount> bound) {
        int sign = bound.operand().value().signum();
        return (sign < 0 && bound.comparison() == Comparison.AT_LEAST)
                || (sign > 0 && bound.comparison() == Comparison.AT_MOST);
    }

    private String allowance(Bound<Amount> threshold) {
        Amount change = threshold.operand();
        return change.value().signum() < 0 ? "a drop of " + size(change.negate()) : "a rise of " + size(change);
    }

    private String signed(Amount change) {
        return (change.value().signum() > 0 ? "+" : "") + size(change);
    }

    private String size(Amount change) {
        return change.percent() ? MetricWording.percent(change.value()) : MetricWording.value(metric, change.value());
    }
}
