package dev.daybreak.dqc.judge;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Amount;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Reference;
import dev.daybreak.dqc.rule.Rule;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The earlier runs that an explanation compares today with, to show how things were before a rule broke.
 *
 * @param reference the runs that the rule compared today with, or else the latest run that passed it; empty if there is
 *     no such run
 * @param others further recent runs, the latest first, which show how much the metric moves anyway. A run that has
 *     moved more than half as far as today may have the same fault, and is left out.
 */
public record Baseline(List<Cycle> reference, List<Cycle> others) {
    /** How many of the latest runs the history for {@link #of} should have, besides those that the rule reads. */
    public static final int RECENT_RUNS = 14;

    private static final int MOST_REFERENCES = 7;
    private static final int MOST_OTHERS = 5;

    public static Baseline of(Rule rule, CheckResult broken, Cycle today, Holidays holidays, History history) {
        NavigableMap<Cycle, BigDecimal> everyRun = history.before(today).of(broken.group());
        NavigableMap<Cycle, BigDecimal> sameTimeOfDay =
                history.before(today).atTimeOf(today).of(broken.group());
        Finding finding = broken.finding();
        BigDecimal expected = Objects.requireNonNullElse(finding.reference(), BigDecimal.ZERO);
        Stream<Map.Entry<Cycle, BigDecimal>> recent =
                sameTimeOfDay.descendingMap().entrySet().stream().limit(RECENT_RUNS);
        Collection<Cycle> reference = rule.condition().accept(new Condition.Visitor<Collection<Cycle>>() {
            @Override
            public Collection<Cycle> bounded(Condition.Bounded condition) {
                return recent.filter(run -> keeps(condition, run.getValue()))
                        .limit(1)
                        .map(Map.Entry::getKey)
                        .toList();
            }

            @Override
            public Collection<Cycle> change(Condition.Change condition) {
                for (Reference named : condition.references()) {
                    var runs = named.kind() == Reference.Kind.PREVIOUS ? everyRun : sameTimeOfDay;
                    if (ReferenceValue.of(named, today, holidays, runs)
                            .filter(value -> value.value().compareTo(expected) == 0)
                            .isPresent()) {
                        return ReferenceValue.cyclesOf(named, today, holidays, runs)
                                .keySet();
                    }
                }
                return List.of();
            }

            /** A forecast has no rows, so the recent day that came closest to it stands in. */
            @Override
            public Collection<Cycle> anomaly(Condition.Anomaly condition) {
                return recent
                        .min(Comparator.comparing(
                                run -> run.getValue().subtract(expected).abs()))
                        .stream()
                        .map(Map.Entry::getKey)
                        .toList();
            }
        });
        double before = reference.stream()
                .mapToDouble(
                        cycle -> everyRun.getOrDefault(cycle, BigDecimal.ZERO).doubleValue())
                .average()
                .orElse(0);
        double change = Math.abs(
                Objects.requireNonNullElse(finding.value(), BigDecimal.ZERO).doubleValue() - before);
        return new Baseline(
                reference.stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(MOST_REFERENCES)
                        .toList(),
                sameTimeOfDay.descendingMap().entrySet().stream()
                        .filter(run -> !reference.contains(run.getKey()))
                        .filter(run -> 2 * Math.abs(run.getValue().doubleValue() - before) <= change)
                        .map(Map.Entry::getKey)
                        .limit(MOST_OTHERS)
                        .toList());
    }

    /**
     * Whether an earlier value met the bounds. A bound that is another metric counts as met, since its value on that
     * day is not known here.
     */
    private static boolean keeps(Condition.Bounded condition, BigDecimal value) {
        return condition.bounds().stream()
                .allMatch(bound -> !(bound.operand() instanceof Amount amount)
                        || bound.comparison().holds(value, amount.value()));
    }
}
