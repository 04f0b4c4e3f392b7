package dev.daybreak.benchmarks.quality;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.daybreak.benchmarks.harness.Bench;
import dev.daybreak.benchmarks.harness.Benchmark;
import dev.daybreak.dqc.anomaly.AnomalyModel;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.holiday.HolidayFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures the anomaly model's false alarms, and how many faults it catches. Each day of a series is judged as it is,
 * and again with a fault planted in that day alone.
 *
 * <p>{@code series=FILE} names a CSV file with a heading and lines of {@code time,value}, which are added up by day.
 * {@code except=FROM..TO,…} leaves known incidents out of the score; they stay in the history. {@code holidays=FILE}
 * gives the model a calendar. {@code series} may be a folder of such files, and {@code holidays} is then a folder of
 * calendars with the same file names.
 */
public final class AnomalyBenchmark implements Benchmark {
    private static final List<Double> FAULTS = List.of(0.5, 0.7, 2.0, 0.85);

    private record Day(AnomalyModel model, NavigableMap<LocalDate, Double> series, LocalDate date) {
        boolean isFlagged(double factor) {
            double value = series.getOrDefault(date, 0.0) * factor;
            return model.forecast(series, date, value)
                    .filter(band -> !band.contains(value))
                    .isPresent();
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
                                .flatMap(year -> judgedDays(year, Holidays.NONE))
                                .toList());
            }
            return;
        }
        Optional<Path> holidays =
                Optional.ofNullable(bench.options().get("holidays")).map(Path::of);
        if (!Files.isDirectory(Path.of(file))) {
            scoreFile(bench, Path.of(file), holidays);
            return;
        }
        try (Stream<Path> files = Files.list(Path.of(file))) {
            for (Path each : files.sorted().toList()) {
                scoreFile(bench, each, holidays.map(folder -> folder.resolve(each.getFileName())));
            }
        }
    }

    private static void scoreFile(Bench bench, Path file, Optional<Path> holidays) throws IOException {
        Holidays calendar = holidays.map(
                        path -> HolidayFile.read(path, path.toString(), StandardCharsets.UTF_8, System.out::println))
                .orElse(Holidays.NONE);
        List<Day> days = judgedDays(dailyTotals(file), calendar).toList();
        Set<LocalDate> incidents = dates(bench.options().getOrDefault("except", ""));
        score(
                bench,
                file.getFileName().toString(),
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

    private static Stream<Day> judgedDays(NavigableMap<LocalDate, Double> series, Holidays holidays) {
        AnomalyModel model = new AnomalyModel(false, holidays);
        return series.keySet().stream().skip(model.fewestValues()).map(date -> new Day(model, series, date));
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
