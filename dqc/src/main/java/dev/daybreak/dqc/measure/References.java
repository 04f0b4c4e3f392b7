package dev.daybreak.dqc.measure;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import dev.daybreak.dqc.judge.Lookback;
import dev.daybreak.dqc.judge.Measurement;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.PartitionFilter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The earlier values that a table's rules need. They come from the archive; those that it lacks, as it does for a rule
 * that was added later, are measured from the partitions that are still stored.
 *
 * @param histories by series key
 * @param measuredNow the values that the archive lacked, to be added to it
 */
record References(Map<String, History> histories, List<MetricValues> measuredNow) {

    /** How many days without a value in a row a change rule looks past. Each takes another search. */
    private static final int MOST_SEARCHES = 7;

    /** {@code storedDays} are the partitions that earlier runs of the task stand for. */
    static References find(
            Subject subject,
            MetricArchive archive,
            Workspace workspace,
            Supplier<Map<LocalDate, PartitionFilter>> storedDays) {
        SetMultimap<String, Cycle> valueless = HashMultimap.create();
        References found = find(subject, archive, workspace, storedDays, valueless);
        for (int i = 0; i < MOST_SEARCHES && valueless.putAll(found.valuelessReferences(subject)); i++) {
            found = find(subject, archive, workspace, storedDays, valueless);
        }
        return found;
    }

    /**
     * The earlier runs that a change rule would compare with, but whose metric was NULL or NaN. The search is repeated
     * without them, or one such day would leave the next with nothing to compare with.
     */
    private SetMultimap<String, Cycle> valuelessReferences(Subject subject) {
        SetMultimap<String, Cycle> valueless = HashMultimap.create();
        subject.suite().rules().stream()
                .filter(rule -> rule.condition() instanceof Condition.Change
                        && rule.groupBy().isEmpty())
                .map(rule -> rule.series().key())
                .forEach(key -> valueless.putAll(
                        key,
                        Maps.filterValues(
                                        histories
                                                .getOrDefault(key, History.NONE)
                                                .cycles(),
                                        Map::isEmpty)
                                .keySet()));
        return valueless;
    }

    private static References find(
            Subject subject,
            MetricArchive archive,
            Workspace workspace,
            Supplier<Map<LocalDate, PartitionFilter>> storedDays,
            SetMultimap<String, Cycle> passedOver) {
        Map<String, History> histories = new HashMap<>();
        Map<Cycle, List<Series>> lacking = new TreeMap<>();
        for (Series series : subject.suite().measures()) {
            List<Rule> rules = subject.suite().rules().stream()
                    .filter(rule -> rule.readsHistory() && rule.series().key().equals(series.key()))
                    .toList();
            if (rules.isEmpty()) {
                continue;
            }
            Optional<History> unbroken = passedOver.containsKey(series.key())
                    ? Optional.empty()
                    : unbrokenHistory(subject, archive, series, rules);
            if (unbroken.isPresent()) {
                histories.put(series.key(), unbroken.get());
                continue;
            }
            Set<Cycle> archived = archive.cycles(series.key());
            Set<Cycle> available = new HashSet<>(archived);
            // What another table held on an earlier day cannot be told from what it holds now.
            if (!series.metric().readsTables()) {
                storedDays
                        .get()
                        .keySet()
                        .forEach(day -> available.add(subject.cycle().on(day)));
            }
            available.removeAll(passedOver.get(series.key()));
            Set<Cycle> needed = new HashSet<>();
            rules.forEach(rule -> needed.addAll(Lookback.of(rule, subject.cycle(), subject.holidays(), available)));
            histories.put(series.key(), archive.values(series.key(), needed));
            needed.removeAll(archived);
            needed.forEach(cycle ->
                    lacking.computeIfAbsent(cycle, absent -> new ArrayList<>()).add(series));
        }
        List<MetricValues> measuredNow = new ArrayList<>();
        lacking.forEach((cycle, wanted) -> {
            Slice partitions = new Slice.Stored(storedDays.get().getOrDefault(cycle.bizdate(), PartitionFilter.NONE));
            CheckedRows rows = new CheckedRows(workspace, subject.table(), partitions);
            Map<String, Measurement> measured = new Measurer(rows, subject.bindingOn(cycle.bizdate())).measure(wanted);
            measuredNow.addAll(MetricValues.of(subject.historyName(), cycle, measured));
        });
        for (MetricValues values : measuredNow) {
            Map<Cycle, Map<String, BigDecimal>> day = Map.of(values.cycle(), values.byGroup());
            histories.merge(values.series(), new History(new TreeMap<>(day)), History::filledFrom);
        }
        return new References(histories, measuredNow);
    }

    /** The usual case, in which the cost does not grow with the table's age: no day that the rules name is missing. */
    private static Optional<History> unbrokenHistory(
            Subject subject, MetricArchive archive, Series series, List<Rule> rules) {
        if (!subject.runsOnceADay()) {
            return Optional.empty();
        }
        Set<Cycle> named = new HashSet<>();
        rules.forEach(rule -> named.addAll(Lookback.inUnbrokenHistory(rule, subject.cycle(), subject.holidays())));
        return Optional.of(archive.values(series.key(), named))
                .filter(history -> history.cycles().keySet().containsAll(named));
    }
}
