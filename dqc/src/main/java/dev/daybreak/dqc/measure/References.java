package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import dev.daybreak.dqc.judge.Lookback;
import dev.daybreak.dqc.judge.Measurement;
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

    /** {@code storedDays} are the partitions that earlier runs of the task stand for. */
    static References find(
            Subject subject,
            MetricArchive archive,
            Workspace workspace,
            Supplier<Map<LocalDate, PartitionFilter>> storedDays) {
        Map<String, History> histories = new HashMap<>();
        Map<Cycle, List<Series>> lacking = new TreeMap<>();
        for (Series series : subject.suite().measures()) {
            List<Rule> rules = subject.suite().rules().stream()
                    .filter(rule -> rule.readsHistory() && rule.series().key().equals(series.key()))
                    .toList();
            if (rules.isEmpty()) {
                continue;
            }
            Optional<History> unbroken = unbrokenHistory(subject, archive, series, rules);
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
