package dev.daybreak.dqc.anomaly;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;

/**
 * Says whether the model works on a series' values or on their logarithms. Most counts vary by a share of themselves,
 * such as 20% fewer orders on Sundays. In logarithms that is the same distance at any level, so what the model has
 * learned still holds after the table has grown.
 */
enum Scale {
    /** For counts and amounts, which vary by a share of themselves. A zero among them is an outage. */
    LOGARITHMIC,
    /** For series in which zero or less is normal, and for small counts. */
    LINEAR;

    private static final double SMALL_COUNT = 30;
    private static final double MOST_OUTAGES = 0.3;

    static Scale suitedTo(List<Point> points) {
        boolean smallCounts = points.stream().allMatch(point -> point.value() == Math.rint(point.value()))
                && Robust.median(points.stream().mapToDouble(Point::value)) < SMALL_COUNT;
        boolean idleWeekday = points.stream()
                .collect(groupingBy(point -> point.date().getDayOfWeek(), averagingDouble(Scale::outage)))
                .values()
                .stream()
                .anyMatch(share -> share > 0.5);
        boolean oftenIdle = points.stream().collect(averagingDouble(Scale::outage)) > MOST_OUTAGES;
        boolean signed = points.stream().filter(point -> point.value() < 0).count() > 1;
        return smallCounts || idleWeekday || oftenIdle || signed ? LINEAR : LOGARITHMIC;
    }

    List<Point> apply(List<Point> points) {
        return this == LINEAR
                ? points
                : points.stream()
                        .filter(point -> point.value() > 0)
                        .map(point -> point.withValue(Math.log(point.value())))
                        .toList();
    }

    double apply(double value) {
        return this == LINEAR ? value : Math.log(value);
    }

    /** A published value, as it would be at a level that lies so much higher on this scale. */
    double moved(double value, double distance) {
        return this == LINEAR ? value + distance : value * Math.exp(distance);
    }

    double undo(double scaled) {
        return this == LINEAR ? scaled : Math.exp(scaled);
    }

    /** The distance that amounts to {@code share} of a value near {@code scaled}. */
    double shareOf(double scaled, double share) {
        return this == LINEAR ? share * Math.abs(scaled) : share;
    }

    private static double outage(Point point) {
        return point.value() > 0 ? 0 : 1;
    }
}
