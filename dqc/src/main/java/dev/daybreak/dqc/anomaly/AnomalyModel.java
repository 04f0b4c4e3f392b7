package dev.daybreak.dqc.anomaly;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Forecasts a day's value as rhythm plus level plus trend, and draws a band as wide as its own recent misses.
 *
 * <p>Nothing is kept between calls, so a verdict depends on the published values alone, in whatever order they came.
 *
 * @param dayOfMonth whether to learn peaks that return on the same day of each month
 */
public record AnomalyModel(boolean dayOfMonth) {

    /** From a steady level to one that wanders: the history picks the gain that would have forecast it best. */
    private static final List<Double> GAINS = List.of(0.1, 0.25, 0.5, 0.8);

    private static final int TREND_MEMORY = 42;
    private static final int TREND_LAG = 7;

    /** A trend is believed only if it lessens the errors by this factor. */
    private static final double TREND_MUST_GAIN = 1.03;

    /** However steady a series has been, a move of this share is no fault. */
    private static final double TOLERANCE = 0.05;

    /**
     * A band reaches this far, so that losing 30% of the rows or doubling them falls outside, if that lies between
     * the two limits below. A quiet series thus raises next to no false alarms, and a noisy one about 1 in 100.
     */
    private static final double AIM_BELOW = 0.25;

    private static final double AIM_ABOVE = 0.5;
    private static final double FEWEST_SIGMAS = 2.45;
    private static final double MOST_SIGMAS = 4;

    /** How many values it takes to judge: three of each weekday, or two of each day of the month. */
    public int fewestValues() {
        return dayOfMonth ? 62 : 21;
    }

    /** How many of the latest values the model reads. */
    public int memory() {
        return dayOfMonth ? 190 : 112;
    }

    /**
     * The band for {@code date}, from the values before it; empty while those are too few.
     *
     * @param observed the day's own value. Just after a level shift both the old and the new level are plausible, and
     *     it picks the nearer of the two bands; it has no part in either.
     */
    public Optional<ExpectedValue> forecast(NavigableMap<LocalDate, Double> history, LocalDate date, double observed) {
        List<Point> earlier = history.headMap(date, false).entrySet().stream()
                .map(entry -> new Point(entry.getKey(), entry.getValue()))
                .toList();
        if (earlier.size() < fewestValues()) {
            return Optional.empty();
        }
        List<Point> recent = earlier.subList(Math.max(0, earlier.size() - memory()), earlier.size());
        Scale scale = Scale.suitedTo(recent);
        List<Point> scaled = scale.apply(recent);
        Rhythm rhythm = Rhythm.learn(scaled, dayOfMonth);
        LevelTracker tracker = bestTracker(rhythm.removeFrom(scaled), scale);
        Scatter scatter = Scatter.of(tracker.errors(), scale);
        double floor = recent.stream().anyMatch(point -> point.value() < 0) ? Double.NEGATIVE_INFINITY : 0;
        ExpectedValue present = band(tracker.expectedOn(date) + rhythm.on(date), scatter, scale, floor);
        return Optional.of(tracker.formerlyExpectedOn(date).stream()
                .mapToObj(level -> band(level + rhythm.on(date), scatter, scale, floor))
                .filter(former -> former.contains(observed) && !present.contains(observed))
                .findFirst()
                .orElse(present));
    }

    private static LevelTracker bestTracker(List<Point> points, Scale scale) {
        double typical = Robust.median(points.stream().mapToDouble(Point::value));
        double noise = Math.max(Robust.sigma(Robust.steps(points)), scale.shareOf(typical, TOLERANCE / 3));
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

    /** The median of short slopes, which a shift of level touches too few of to move. */
    private static double slope(List<Point> points) {
        return Robust.median(IntStream.range(Math.max(TREND_LAG, points.size() - TREND_MEMORY), points.size())
                .mapToDouble(i -> {
                    Point from = points.get(i - TREND_LAG);
                    Point to = points.get(i);
                    return (to.value() - from.value()) / from.daysUntil(to.date());
                }));
    }

    private static ExpectedValue band(double centre, Scatter scatter, Scale scale, double floor) {
        double tolerance = scale.shareOf(centre, TOLERANCE);
        // A share of a value that changes sign means nothing, so such a series gets the widest band.
        double unit = floor < 0 ? Double.POSITIVE_INFINITY : scale.shareOf(centre, 1);
        double below = reach(scatter.below(), AIM_BELOW * unit, tolerance);
        double above = reach(scatter.above(), AIM_ABOVE * unit, tolerance);
        return new ExpectedValue(
                Math.max(floor, scale.undo(centre)),
                Math.max(floor, scale.undo(centre - below)),
                Math.max(floor, scale.undo(centre + above)));
    }

    private static double reach(double sigma, double aim, double tolerance) {
        return Math.hypot(Math.max(FEWEST_SIGMAS * sigma, Math.min(MOST_SIGMAS * sigma, aim)), tolerance);
    }
}
