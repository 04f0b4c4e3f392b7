package dev.daybreak.dqc.measure;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * An archive together with the reports of runs that were never stored, such as the earlier dates of a trial or a
 * replay. Where both have a value for a run, the report's wins.
 */
record AmendedArchive(MetricArchive stored, String table, List<QualityReport> newer) implements MetricArchive {
    @Override
    public Set<Cycle> cycles(String series) {
        return Sets.union(stored.cycles(series), newerOf(series).keySet());
    }

    @Override
    public History values(String series, Set<Cycle> cycles) {
        return new History(Maps.filterKeys(newerOf(series), cycles::contains))
                .filledFrom(stored.values(series, cycles));
    }

    /** A day that was approved stays so when it is measured again. */
    @Override
    public List<ShapedDay> shapesBefore(Cycle today) {
        NavigableMap<LocalDate, ShapedDay> days = new TreeMap<>();
        stored.shapesBefore(today).forEach(day -> days.put(day.date(), day));
        newer.stream()
                .flatMap(report -> report.shapes().stream())
                .filter(shape ->
                        shape.table().equals(table) && shape.cycle().slot().equals(today.slot()))
                .map(shape -> new ShapedDay(shape.cycle().bizdate(), shape.shape(), false))
                .forEach(day -> days.merge(
                        day.date(), day, (old, again) -> new ShapedDay(old.date(), again.shape(), old.approved())));
        return Drift.remembered(days.headMap(today.bizdate(), false).values());
    }

    private NavigableMap<Cycle, Map<String, BigDecimal>> newerOf(String series) {
        NavigableMap<Cycle, Map<String, BigDecimal>> found = new TreeMap<>();
        newer.stream()
                .flatMap(report -> report.metrics().stream())
                .filter(values ->
                        values.table().equals(table) && values.series().equals(series))
                .forEach(values -> found.put(values.cycle(), values.byGroup()));
        return found;
    }
}
