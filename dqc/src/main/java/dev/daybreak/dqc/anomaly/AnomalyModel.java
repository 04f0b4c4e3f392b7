package dev.daybreak.dqc.anomaly;

import dev.daybreak.dqc.calendar.Holidays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Forecasts a day's value from earlier days, with a band of the values that would be no surprise. The forecast is the
 * sum of a level, a trend and a {@link Rhythm}, such as low Sundays. The width of the band follows the model's own
 * recent errors, so a noisy series gets more room than a steady one.
 *
 * <p>The model keeps nothing between calls, so a verdict depends only on the published values, and not on the order in
 * which they were published.
 *
 * @param dayOfMonth whether to learn peaks that return on the same day of each month
 */
public record AnomalyModel(boolean dayOfMonth, Holidays holidays) {

    /** From a steady level to one that wanders: the history picks the gain that would have forecast it best. */
    private static final List<Double> GAINS = List.of(0.1, 0.25, 0.5, 0.8);

    private static final int TREND_MEMORY = 42;
    private static final int TREND_LAG = 7;

    /** A trend is believed only if it lessens the errors by this factor. */
    private static final double TREND_MUST_GAIN = 1.03;

    /** For a project without a list of holidays. */
    public AnomalyModel(boolean dayOfMonth) {
        this(dayOfMonth, Holidays.NONE);
    }

    /** How many values it takes to judge: three of each weekday, or two of each day of the month. */
    public int fewestValues() {
        return dayOfMonth ? 62 : 21;
    }

    /** How many of the latest values the model reads. */
    public int memory() {
        return dayOfMonth ? 190 : 112;
    }

    /**
     * The band for {@code date}, from the values before it. It is empty while there are too few of those, or none from
     * a comparable day.
     *
     * @param observed the day's own value. Just after a level shift both the old and the new level are plausible, so
     *     the old level's band is returned if only that band contains this value. The value never shapes a band.
     */
    public Optional<ExpectedValue> forecast(NavigableMap<LocalDate, Double> history, LocalDate date, double observed) {
        List<Point> recent = recent(history, date);
        List<Point> ordinary =
                recent.stream().filter(point -> isOrdinary(point.date())).toList();
        if (ordinary.size() < fewestValues()) {
            return Optional.empty();
        }
        Scale scale = Scale.suitedTo(ordinary);
        List<Point> scaled = scale.apply(ordinary);
        Rhythm rhythm = Rhythm.learn(scaled, dayOfMonth);
        List<Point> levels = rhythm.removeFrom(scaled);
        LevelTracker tracker = bestTracker(levels, scale);
        Bands bands = new Bands(
                new Scatter(tracker.errors(), scale), scale, ordinary.stream().anyMatch(point -> point.value() < 0));
        List<DayOfWeek> peers = peersOf(date, ordinary);
        EarlierHolidays likeToday = new EarlierHolidays(
                recent.stream()
                        .filter(point -> holidays.isHoliday(date) && holidays.isHoliday(point.date()))
                        .toList(),
                levels);
        DoubleFunction<Optional<ExpectedValue>> bandAt = level -> ExpectedValue.spanning(Stream.concat(
                        peers.stream().map(weekday -> bands.around(level + rhythm.on(date, weekday), weekday)),
                        likeToday.bandAt(level, bands).stream())
                .toList());
        return bandAt.apply(tracker.expectedOn(date))
                .map(present -> tracker.formerlyExpectedOn(date).stream()
                        .mapToObj(bandAt)
                        .flatMap(Optional::stream)
                        .filter(former -> former.contains(observed) && !present.contains(observed))
                        .findFirst()
                        .orElse(present));
    }

    /** How many of the values before {@code date} count towards {@link #fewestValues}. */
    public long ordinaryValues(NavigableMap<LocalDate, Double> history, LocalDate date) {
        return recent(history, date).stream()
                .filter(point -> isOrdinary(point.date()))
                .count();
    }

    private List<Point> recent(NavigableMap<LocalDate, Double> history, LocalDate date) {
        return history.headMap(date, false).descendingMap().entrySet().stream()
                .limit(memory())
                .map(entry -> new Point(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(Point::date))
                .toList();
    }

    /** A holiday or a worked weekend is unlike its weekday, and would bend the rhythm, the level and the band. */
    private boolean isOrdinary(LocalDate date) {
        return !holidays.isHoliday(date) && !holidays.isWorkedWeekend(date);
    }

    /**
     * The weekdays that a date may resemble. An ordinary date has only its own. A holiday may resemble any day off in
     * the history, and a worked weekend any workday.
     */
    private List<DayOfWeek> peersOf(LocalDate date, List<Point> ordinary) {
        if (isOrdinary(date)) {
            return List.of(date.getDayOfWeek());
        }
        return ordinary.stream()
                .map(Point::date)
                .filter(day -> holidays.isWorkday(day) == holidays.isWorkday(date))
                .map(LocalDate::getDayOfWeek)
                .distinct()
                .toList();
    }

    private static LevelTracker bestTracker(List<Point> points, Scale scale) {
        double typical = Robust.median(points.stream().mapToDouble(Point::value));
        double noise = Math.max(Robust.sigma(Robust.steps(points)), scale.shareOf(typical, Bands.TOLERANCE / 3));
        LevelTracker flat = bestGain(points, 0, noise);
        LevelTracker trending = bestGain(points, slope(points), noise);
        return trending.loss() * TREND_MUST_GAIN < flat.loss() ? trending : flat;
    }

    private static LevelTracker bestGain(List<Point> points, double slope, double noise) {
        return GAINS.stream()
                .map(gain -> new LevelTracker(points, gain, slope, noise))
                .min(Comparator.comparing(LevelTracker::loss))
                .orElseThrow();
    }

    /** The trend, as the median of slopes over a week. A shift of level touches too few of them to move the median. */
    private static double slope(List<Point> points) {
        return Robust.median(IntStream.range(Math.max(TREND_LAG, points.size() - TREND_MEMORY), points.size())
                .mapToDouble(i -> {
                    Point from = points.get(i - TREND_LAG);
                    Point to = points.get(i);
                    return (to.value() - from.value()) / from.daysUntil(to.date());
                }));
    }
}
