package dev.daybreak.benchmarks.quality;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.drift.Drift;
import dev.daybreak.dqc.drift.ShapedDay;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.engine.Rows;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Measures the drift checks' false alarms and the faults that they catch, beside those of {@link ColumnBands}. Each day
 * of a public data set is judged as it is, and some days again with a fault planted in one column. A fault counts only
 * on a day that the same method passes when it is clean.
 */
public final class DriftBenchmark implements Benchmark {
    private static final List<Double> SHARES = List.of(0.1, 0.5, 1.0);
    private static final int TRIES_FOR_EACH_FAULT = 40;

    /** Says whether these rows are flagged as the day at this position. */
    private interface Method {
        boolean flags(int day, Rows rows);
    }

    private record Planted(Fault fault, double share, int day, Rows rows) {}

    @Override
    public String name() {
        return "drift";
    }

    @Override
    public String description() {
        return "false alarms and planted faults caught in data=CSV_FILES, split into days by date=SQL";
    }

    @Override
    public void run(Bench bench) throws SQLException {
        NavigableMap<LocalDate, Rows> data = DailyData.read(bench);
        List<Rows> days = List.copyOf(data.values());
        Map<String, Method> methods = new LinkedHashMap<>();
        methods.put("drift", drift(data));
        methods.put("3 sigma", bands(ColumnBands.THREE_SIGMA, days));
        methods.put("percentile bands", bands(ColumnBands.PERCENTILES, days));
        List<Planted> faults = plant(days, bench.option("faults", 20), new Random(bench.option("seed", 16)));
        methods.forEach((name, method) -> {
            Set<Integer> flagged = IntStream.range(Drift.FEWEST_DAYS, days.size())
                    .filter(day -> method.flags(day, days.get(day)))
                    .boxed()
                    .collect(toSet());
            int judged = days.size() - Drift.FEWEST_DAYS;
            bench.report(name + ": false alarms in " + judged + " days", 100.0 * flagged.size() / judged, "%");
            List<Planted> fair = faults.stream()
                    .filter(fault -> !flagged.contains(fault.day()))
                    .toList();
            Set<Planted> caught = Sets.newIdentityHashSet();
            fair.stream()
                    .filter(fault -> method.flags(fault.day(), fault.rows()))
                    .forEach(caught::add);
            report(bench, "  caught of " + fair.size() + " faults", fair, caught);
            if (name.equals("drift")) {
                fair.stream()
                        .collect(groupingBy(Planted::share, TreeMap::new, Collectors.toList()))
                        .forEach((share, some) ->
                                report(bench, "    in " + Math.round(share * 100) + "% of rows", some, caught));
                fair.stream()
                        .collect(groupingBy(Planted::fault, TreeMap::new, Collectors.toList()))
                        .forEach((kind, some) -> report(bench, "    " + kind, some, caught));
                List<LocalDate> dates = List.copyOf(data.keySet());
                System.out.println("    flagged when clean: "
                        + flagged.stream().sorted().map(dates::get).toList());
            }
        });
    }

    private static void report(Bench bench, String what, List<Planted> faults, Set<Planted> caught) {
        bench.report(what, 100.0 * faults.stream().filter(caught::contains).count() / faults.size(), "%");
    }

    /** The same number of faults of each kind and share, each on a random day and in a random column that it fits. */
    private static List<Planted> plant(List<Rows> days, int ofEach, Random random) {
        List<Planted> faults = new ArrayList<>();
        for (Fault fault : Fault.values()) {
            for (double share : SHARES) {
                int wanted = faults.size() + ofEach;
                for (int tries = 0; faults.size() < wanted && tries < ofEach * TRIES_FOR_EACH_FAULT; tries++) {
                    int day = random.nextInt(Drift.FEWEST_DAYS, days.size());
                    fault.plant(
                                    days.get(day),
                                    random.nextInt(days.get(day).columns().size()),
                                    share,
                                    random)
                            .ifPresent(rows -> faults.add(new Planted(fault, share, day, rows)));
                }
            }
        }
        return faults;
    }

    private static Method drift(NavigableMap<LocalDate, Rows> data) {
        List<ShapedDay> days = data.entrySet().stream()
                .map(day -> new ShapedDay(
                        day.getKey(), sample(day.getValue(), day.getKey()).shape(), false))
                .toList();
        return (day, rows) -> {
            LocalDate date = days.get(day).date();
            var drift = new Drift(
                    sample(rows, date), date, days.subList(Math.max(0, day - Drift.MEMORY), day), Holidays.NONE);
            return drift.ofRows(true).isPresent()
                    || !drift.ofColumns(column -> true).isEmpty();
        };
    }

    private static TableSample sample(Rows rows, LocalDate date) {
        return TableSample.of(rows, rows.values().size(), date);
    }

    private static Method bands(ColumnBands bands, List<Rows> days) {
        Set<Integer> leftOut = ColumnBands.restatingTheDate(days);
        List<List<Double>> statistics =
                days.stream().map(day -> ColumnBands.statistics(day, leftOut)).toList();
        return (day, rows) -> bands.flags(ColumnBands.statistics(rows, leftOut), statistics.subList(0, day));
    }
}
