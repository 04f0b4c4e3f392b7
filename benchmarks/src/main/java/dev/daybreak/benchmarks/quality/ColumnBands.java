package dev.daybreak.benchmarks.quality;

import static java.util.stream.Collectors.toSet;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.daybreak.engine.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The usual ways to watch columns without rules, with which {@link DriftBenchmark} compares Daybreak's drift checks.
 * Each flags a day on which a statistic of some column leaves a band around its earlier values.
 */
enum ColumnBands {
    /** The mean of 14 days, give or take three standard deviations. */
    THREE_SIGMA(14) {
        @Override
        boolean isOutside(double value, double[] past) {
            Stats stats = Stats.of(past);
            return Math.abs(value - stats.mean()) > 3 * stats.populationStandardDeviation() + ROUNDING;
        }
    },

    /** The 5th and 95th percentiles of 112 days, widened on each side by twice the distance between them. */
    PERCENTILES(112) {
        @Override
        boolean isOutside(double value, double[] past) {
            double low = Quantiles.percentiles().index(5).compute(past);
            double high = Quantiles.percentiles().index(95).compute(past);
            double room = 2 * (high - low) + ROUNDING;
            return value < low - room || value > high + room;
        }
    };

    private static final double ROUNDING = 1e-9;

    private final int memory;

    ColumnBands(int memory) {
        this.memory = memory;
    }

    abstract boolean isOutside(double value, double[] past);

    /** @param past the statistics of each earlier day, oldest first */
    boolean flags(List<Double> today, List<List<Double>> past) {
        List<List<Double>> recent = past.subList(Math.max(0, past.size() - memory), past.size());
        return IntStream.range(0, today.size()).anyMatch(i -> {
            double[] values = recent.stream()
                    .mapToDouble(day -> day.get(i))
                    .filter(Double::isFinite)
                    .toArray();
            return values.length > 0 && isOutside(today.get(i), values);
        });
    }

    /**
     * The number of rows; and of each column the share of NULLs, the distinct values, and the mean or the mean length.
     * Columns that only restate the date are left out, as anyone who set up such bands would do.
     */
    static List<Double> statistics(Rows day, Set<Integer> leftOut) {
        List<Double> statistics = new ArrayList<>(List.of((double) day.values().size()));
        for (int column = 0; column < day.columns().size(); column++) {
            List<Object> cells = cells(day, column);
            statistics.add(1 - (double) cells.size() / day.values().size());
            statistics.add((double) new HashSet<>(cells).size());
            statistics.add(
                    leftOut.contains(column)
                            ? Double.NaN
                            : cells.stream()
                                    .mapToDouble(cell -> cell instanceof Number number
                                            ? number.doubleValue()
                                            : cell.toString().length())
                                    .average()
                                    .orElse(Double.NaN));
        }
        return statistics;
    }

    /** The columns that have one value on each day, but not the same on all. */
    static Set<Integer> restatingTheDate(Collection<Rows> days) {
        return IntStream.range(0, days.iterator().next().columns().size())
                .filter(column -> {
                    List<Set<Object>> values = days.stream()
                            .map(day -> Set.copyOf(cells(day, column)))
                            .distinct()
                            .toList();
                    return values.size() > 1 && values.stream().allMatch(ofDay -> ofDay.size() == 1);
                })
                .boxed()
                .collect(toSet());
    }

    private static List<Object> cells(Rows day, int column) {
        return day.values().stream()
                .flatMap(row -> Stream.ofNullable(row.get(column)))
                .toList();
    }
}
