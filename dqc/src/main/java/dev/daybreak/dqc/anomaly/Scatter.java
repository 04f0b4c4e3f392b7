package dev.daybreak.dqc.anomaly;

import java.time.DayOfWeek;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Estimates the standard deviation of the next forecast's error from past errors, leaving out incidents. The estimate
 * differs for values above and below the forecast, since rain may lower a count that nothing raises as much. It also
 * differs by weekday, since weekends may be less steady than workdays, and it weighs recent errors more, since
 * unsettled days come in spells.
 */
final class Scatter {

    // In standard deviations: errors count up to CLIP, and past INCIDENT they say nothing about ordinary days.
    private static final double CLIP = 2.5;
    private static final double INCIDENT = 6;

    /** After this many values, an error says half as much about the present. */
    private static final double HALF_LIFE = 7;

    // A part of the errors is too few to stand alone, so it starts out with so many of the size that is usual overall.
    private static final int BORROWED_BY_SIDE = 25;
    private static final int BORROWED_BY_WEEKDAY = 5;
    private static final int BORROWED_BY_PRESENT = 3;

    private final List<Point> errors;
    private final double variance;
    private final double flattery;
    private final double leastRatio;

    /** @param all by how much the forecast missed each value, oldest first */
    Scatter(List<Point> all, Scale scale) {
        double sigma = sigma(all, scale);
        // Small counts move in steps, so their rare large errors are ordinary, and a calm spell promises nothing.
        double most = (scale == Scale.LINEAR ? INCIDENT : CLIP) * sigma;
        this.leastRatio = scale == Scale.LINEAR ? 1 : 0;
        this.errors = all.stream()
                .filter(error -> Math.abs(error.value()) <= INCIDENT * sigma)
                .map(error -> error.withValue(Math.max(-most, Math.min(most, error.value()))))
                .toList();
        this.variance = errors.stream()
                .mapToDouble(error -> error.value() * error.value())
                .average()
                .orElseThrow();
        // The rhythm was fitted to the same values, which flatters the errors, the more so the fewer they are.
        this.flattery = 1 + 10.0 / Math.min(all.size(), Rhythm.WEEKDAY_MEMORY);
    }

    /** The standard deviation to expect of the next value, if it falls short on such a weekday. */
    double below(DayOfWeek weekday) {
        return on(weekday, -1);
    }

    double above(DayOfWeek weekday) {
        return on(weekday, 1);
    }

    private double on(DayOfWeek weekday, int sign) {
        if (variance == 0) {
            return 0;
        }
        double side = ratio(i -> errors.get(i).value() * sign > 0 ? 1 : 0, BORROWED_BY_SIDE);
        double day = ratio(i -> errors.get(i).date().getDayOfWeek() == weekday ? 1 : 0, BORROWED_BY_WEEKDAY);
        double present = ratio(i -> Math.pow(0.5, (errors.size() - 1 - i) / HALF_LIFE), BORROWED_BY_PRESENT);
        return flattery * Math.sqrt(variance * side * Math.max(leastRatio, day * present));
    }

    /** The variance of the errors under some weights, as a multiple of that of them all. */
    private double ratio(IntToDoubleFunction weightAt, int borrowed) {
        double squares = borrowed * variance;
        double weights = borrowed;
        for (int i = 0; i < errors.size(); i++) {
            double weight = weightAt.applyAsDouble(i);
            squares += weight * Math.pow(errors.get(i).value(), 2);
            weights += weight;
        }
        return squares / weights / variance;
    }

    private static double sigma(List<Point> errors, Scale scale) {
        double sigma = Robust.sigma(errors.stream().mapToDouble(Point::value));
        // A count that is 0 on most days has a median error of 0, yet its other days are ordinary too.
        return scale == Scale.LINEAR
                ? Math.max(
                        sigma, Robust.quantile(errors.stream().mapToDouble(error -> Math.abs(error.value())), 0.9) / 3)
                : sigma;
    }
}
