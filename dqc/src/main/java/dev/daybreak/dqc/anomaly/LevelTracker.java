package dev.daybreak.dqc.anomaly;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Follows the level of a series whose {@link Rhythm} has been removed, by exponential smoothing that resists outliers.
 * A lone outlier moves the level only a little, but three in a row on the same side count as a lasting shift, and the
 * level jumps to them. The level before the jump is remembered for ten values, so that the return to normal after a
 * long incident is not reported as another anomaly.
 */
final class LevelTracker {

    private static final int OUTLIERS_IN_A_SHIFT = 3;
    private static final int SHIFT_MEMORY = 10;
    private static final int STARTING_VALUES = 7;

    // In units of the noise: errors count up to CLIP, and are outliers past OUTLIER.
    private static final double CLIP = 2;
    private static final double OUTLIER = 3;

    private final LocalDate origin;
    private final double gain;
    private final double slope;
    private final double noise;
    private final List<Point> errors = new ArrayList<>();
    private final List<Double> outlierRun = new ArrayList<>();
    private double level;
    private double formerLevel;
    private int valuesSinceShift = SHIFT_MEMORY;

    /**
     * Runs through the points.
     *
     * @param gain the share of each error that moves the level
     * @param slope the trend a day
     * @param noise the size of an ordinary error
     */
    LevelTracker(List<Point> points, double gain, double slope, double noise) {
        this.origin = points.get(0).date();
        this.gain = gain;
        this.slope = slope;
        this.noise = noise;
        this.level = Robust.median(points.stream().limit(STARTING_VALUES).mapToDouble(this::withoutTrend));
        points.stream().skip(1).forEach(this::observe);
    }

    double expectedOn(LocalDate date) {
        return level + trendUntil(date);
    }

    /** What would be expected if a recent shift were undone. */
    OptionalDouble formerlyExpectedOn(LocalDate date) {
        return shiftedRecently() ? OptionalDouble.of(formerLevel + trendUntil(date)) : OptionalDouble.empty();
    }

    /** By how much the forecast missed each value, before it had seen it. */
    List<Point> errors() {
        return List.copyOf(errors);
    }

    /** The sum of the errors' sizes, each capped so that one incident cannot decide which tracker fits best. */
    double loss() {
        return errors.stream()
                .mapToDouble(error -> Math.min(Math.abs(error.value()), OUTLIER * noise))
                .sum();
    }

    private void observe(Point point) {
        double value = withoutTrend(point);
        if (shiftedRecently() && isOutlier(value - level) && Math.abs(value - formerLevel) < Math.abs(value - level)) {
            level = formerLevel;
            valuesSinceShift = SHIFT_MEMORY;
        }
        valuesSinceShift++;
        double error = value - level;
        errors.add(point.withValue(error));
        if (!isOutlier(error) || (!outlierRun.isEmpty() && outlierRun.get(0) * error < 0)) {
            outlierRun.clear();
        }
        if (isOutlier(error)) {
            outlierRun.add(error);
        }
        if (outlierRun.size() == OUTLIERS_IN_A_SHIFT) {
            formerLevel = level;
            level += Robust.median(outlierRun.stream().mapToDouble(Double::doubleValue));
            valuesSinceShift = 0;
            outlierRun.clear();
        } else {
            level += gain * Math.max(-CLIP * noise, Math.min(CLIP * noise, error));
        }
    }

    private boolean isOutlier(double error) {
        return Math.abs(error) > OUTLIER * noise;
    }

    private boolean shiftedRecently() {
        return valuesSinceShift < SHIFT_MEMORY;
    }

    private double withoutTrend(Point point) {
        return point.value() - trendUntil(point.date());
    }

    private double trendUntil(LocalDate date) {
        return slope * (date.toEpochDay() - origin.toEpochDay());
    }
}
