package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.scan.CheckedRows;
import dev.daybreak.dqc.shape.TableShape;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The shapes of a table's earlier days. They come from the archive; those that it lacks, as it does after an upgrade,
 * are measured from the partitions that are still stored.
 *
 * @param measuredNow the shapes that the archive lacked, to be added to it
 */
record ShapeHistory(List<ShapedDay> days, List<MeasuredShape> measuredNow) {

    /**
     * How many stored rows one run may read to fill in missing shapes when only the default drift check wants them.
     * Nobody asked for that check, so it must not hold a run up for long. Later runs go on where this one stops.
     */
    static final long ROWS_BY_DEFAULT = 200_000_000;

    /** @param mostRows how many stored rows may be read */
    static ShapeHistory find(
            Subject subject,
            List<ShapedDay> archived,
            Supplier<Map<LocalDate, PartitionFilter>> storedDays,
            ShapeSampler sampler,
            long mostRows) {
        Cycle today = subject.cycle();
        // Listing the stored partitions takes longer as a table ages, so a history that is up to date is spared it.
        if (archived.size() >= Drift.FEWEST_DAYS
                && archived.get(archived.size() - 1)
                        .date()
                        .equals(today.bizdate().minusDays(1))) {
            return new ShapeHistory(archived, List.of());
        }
        NavigableMap<LocalDate, ShapedDay> days = new TreeMap<>();
        archived.forEach(day -> days.put(day.date(), day));
        List<MeasuredShape> measuredNow = new ArrayList<>();
        long rowsLeft = mostRows;
        for (Map.Entry<LocalDate, PartitionFilter> day : new TreeMap<>(storedDays.get())
                .headMap(today.bizdate(), false)
                .descendingMap()
                .entrySet()) {
            LocalDate date = day.getKey();
            if (days.tailMap(date).size() >= Drift.MEMORY || rowsLeft <= 0) {
                break;
            }
            if (!days.containsKey(date)) {
                CheckedRows rows = sampler.stored(day.getValue());
                rowsLeft -= rows.count();
                shapeOf(rows, date, sampler).ifPresent(shape -> {
                    days.put(date, new ShapedDay(date, shape, false));
                    measuredNow.add(new MeasuredShape(subject.historyName(), today.on(date), shape));
                });
            }
        }
        return new ShapeHistory(Drift.remembered(days.values()), measuredNow);
    }

    private static Optional<TableShape> shapeOf(CheckedRows rows, LocalDate date, ShapeSampler sampler) {
        try {
            return Optional.of(sampler.sample(rows, date).shape());
        } catch (DaybreakException damaged) {
            // Housekeeping reports a damaged file. It is no reason to doubt today's rows.
            return Optional.empty();
        }
    }
}
