package dev.daybreak.benchmarks.quality;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.dqc.anomaly.AnomalyModel;
import dev.daybreak.project.calendar.Bizdates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges each day as it is, and again with a fault planted in that day alone.
 *
 * <p>{@code series=FILE} names a CSV file with a heading and lines of {@code time,value}, which are added up by day.
 * {@code except=FROM..TO,…} leaves known incidents out of the score; they stay in the history.
 */
public final class AnomalyBenchmark implements Benchmark {
    private static final AnomalyModel MODEL = new AnomalyModel(false);
    private static final List<Double> FAULTS = List.of(0.5, 0.7, 2.0);

    private record Day(NavigableMap<LocalDate, Double> series, LocalDate date) {
        boolean isFlagged(double factor) {
            double value = series.getOrDefault(date, 0.0) * factor;
            return !MODEL.forecast(series, date, value).orElseThrow().contains(value);
        }
    }

    @Override
    public String name() {
        return "anomaly";
    }

    @Override
    public String description() {
        return "false alarms and planted faults caught, on generated series or on series=FILE";
    }

    @Override
    public void run(Bench bench) throws IOException {
        String file = bench.options().get("series");
        if (file == null) {
            for (GeneratedSeries kind : GeneratedSeries.ALL) {
                score(
                        bench,
                        kind.name(),
                        IntStream.range(0, bench.option("seeds", 10))
                                .mapToObj(kind::year)
                                .flatMap(AnomalyBenchmark::judgedDays)
                                .toList());
            }
            return;
        }
        List<Day> days = judgedDays(dailyTotals(Path.of(file))).toList();
        Set<LocalDate> incidents = dates(bench.options().getOrDefault("except", ""));
        score(
                bench,
                Path.of(file).getFileName().toString(),
                days.stream().filter(day -> !incidents.contains(day.date())).toList());
        System.out.println("  flagged: "
                + days.stream().filter(day -> day.isFlagged(1)).map(Day::date).toList());
    }

    private static void score(Bench bench, String series, List<Day> days) {
        bench.report(series + ": false alarms in " + days.size() + " days", percentFlagged(days, 1), "%");
        FAULTS.forEach(fault -> bench.report("  x" + fault + " caught", percentFlagged(days, fault), "%"));
    }

    private static double percentFlagged(List<Day> days, double factor) {
        return 100.0 * days.stream().filter(day -> day.isFlagged(factor)).count() / days.size();
    }

    private static Stream<Day> judgedDays(NavigableMap<LocalDate, Double> series) {
        return series.keySet().stream().skip(MODEL.fewestValues()).map(date -> new Day(series, date));
    }

    private static NavigableMap<LocalDate, Double> dailyTotals(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(Splitter.on(',').trimResults()::splitToList)
                .collect(toMap(
                        cells -> date(cells.get(0).split("[ T]", 2)[0]),
                        cells -> Double.valueOf(cells.get(1)),
                        Double::sum,
                        TreeMap::new));
    }

    private static Set<LocalDate> dates(String ranges) {
        return Splitter.on(',')
                .omitEmptyStrings()
                .splitToStream(ranges)
                .map(Splitter.on("..")::splitToList)
                .flatMap(ends -> date(ends.get(0))
                        .datesUntil(date(ends.get(ends.size() - 1)).plusDays(1)))
                .collect(toSet());
    }

    private static LocalDate date(String text) {
        return Bizdates.parse(text).orElseThrow(() -> new IllegalArgumentException("not a date: " + text));
    }
}
