package dev.daybreak.dqc.measure;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.History;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** An archive with values that are not stored, which go before those that are. */
record AmendedArchive(MetricArchive stored, List<MetricValues> newer) implements MetricArchive {
    @Override
    public Set<Cycle> cycles(String series) {
        return Sets.union(stored.cycles(series), newerOf(series).keySet());
    }

    @Override
    public History values(String series, Set<Cycle> cycles) {
        return new History(Maps.filterKeys(newerOf(series), cycles::contains))
                .filledFrom(stored.values(series, cycles));
    }

    private NavigableMap<Cycle, Map<String, BigDecimal>> newerOf(String series) {
        NavigableMap<Cycle, Map<String, BigDecimal>> found = new TreeMap<>();
        newer.stream()
                .filter(values -> values.series().equals(series))
                .forEach(values -> found.put(values.cycle(), values.byGroup()));
        return found;
    }
}
