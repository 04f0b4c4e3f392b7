package dev.daybreak.dqc.judge;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.dqc.anomaly.AnomalyModel;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Reference;
import dev.daybreak.dqc.rule.Rule;
import java.time.LocalDate;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which earlier runs a rule reads, so that no others need be loaded or measured. */
public final class Lookback {

    private Lookback() {}

    /** What the rule reads if the task has published once on every earlier day. */
    public static Set<Cycle> inUnbrokenHistory(Rule rule, Cycle today, Holidays holidays) {
        LocalDate bizdate = today.bizdate();
        Stream<LocalDate> reach = rule.condition().accept(new Condition.Visitor<Stream<LocalDate>>() {
            @Override
            public Stream<LocalDate> bounded(Condition.Bounded condition) {
                return Stream.of(bizdate.minusDays(1));
            }

            @Override
            public Stream<LocalDate> change(Condition.Change condition) {
                return condition.references().stream().map(reference -> reference.firstDate(bizdate, holidays));
            }

            @Override
            public Stream<LocalDate> anomaly(Condition.Anomaly condition) {
                return Stream.of(bizdate.minusDays(new AnomalyModel(condition.dayOfMonth()).memory()));
            }
        });
        LocalDate first = reach.min(naturalOrder()).orElse(bizdate);
        return of(
                rule, today, holidays, first.datesUntil(bizdate).map(today::on).toList());
    }

    /** Those of the published cycles that the rule's verdict for {@code today} rests on. */
    public static Set<Cycle> of(Rule rule, Cycle today, Holidays holidays, Collection<Cycle> published) {
        NavigableMap<Cycle, Cycle> everyRun = new TreeMap<>();
        published.stream().filter(cycle -> cycle.compareTo(today) < 0).forEach(cycle -> everyRun.put(cycle, cycle));
        NavigableMap<Cycle, Cycle> sameTimeOfDay = new TreeMap<>(everyRun);
        sameTimeOfDay.keySet().removeIf(cycle -> !cycle.slot().equals(today.slot()));
        return rule.condition().accept(new Condition.Visitor<Set<Cycle>>() {
            @Override
            public Set<Cycle> bounded(Condition.Bounded condition) {
                return latest(rule.readsHistory() ? 1 : 0);
            }

            @Override
            public Set<Cycle> change(Condition.Change condition) {
                return condition.references().stream()
                        .map(reference -> ReferenceValue.cyclesOf(
                                reference,
                                today,
                                holidays,
                                reference.kind() == Reference.Kind.PREVIOUS ? everyRun : sameTimeOfDay))
                        .flatMap(cycles -> cycles.keySet().stream())
                        .collect(toSet());
            }

            @Override
            public Set<Cycle> anomaly(Condition.Anomaly condition) {
                return latest(new AnomalyModel(condition.dayOfMonth()).memory());
            }

            private Set<Cycle> latest(int count) {
                return sameTimeOfDay.descendingKeySet().stream().limit(count).collect(toSet());
            }
        });
    }
}
