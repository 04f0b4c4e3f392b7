package dev.daybreak.dqc.anomaly;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The repeating pattern of a series: how far each weekday, and each day of the month, usually lies from the days around
 * it. The model removes the pattern before it follows the level, and adds it back to the forecast, so that a Sunday
 * that is always low is no anomaly.
 */
record Rhythm(Map<DayOfWeek, Double> weekdays, Map<Integer, Double> monthDays) {

    /** Weekday habits drift with the seasons, so only this many values teach them. */
    static final int WEEKDAY_MEMORY = 70;

    private static final Rhythm FLAT = new Rhythm(Map.of(), Map.of());
    private static final int WEEK = 7;
    private static final int LAST_OF_MONTH = -1;

    static Rhythm learn(List<Point> points, boolean dayOfMonth) {
        boolean mostDays = points.get(0).daysUntil(points.get(points.size() - 1).date()) < 3L * points.size();
        // The first pass takes the level from days that still carry the rhythm; the second corrects that.
        Rhythm weekly = mostDays ? FLAT.refineWeekdays(points).refineWeekdays(points) : FLAT;
        return dayOfMonth && mostDays ? weekly.addMonthDays(points) : weekly;
    }

    /** For a date that is taken as the given weekday, which on a holiday is not its own. */
    double on(LocalDate date, DayOfWeek weekday) {
        return weekdays.getOrDefault(weekday, 0.0) + monthDays.getOrDefault(monthDay(date), 0.0);
    }

    List<Point> removeFrom(List<Point> points) {
        return points.stream()
                .map(point -> point.withValue(
                        point.value() - on(point.date(), point.date().getDayOfWeek())))
                .toList();
    }

    private Rhythm refineWeekdays(List<Point> points) {
        List<Point> recent = points.subList(Math.max(0, points.size() - WEEKDAY_MEMORY), points.size());
        List<Point> offsets = offsetsFromLevel(recent, removeFrom(recent), WEEK);
        return new Rhythm(effects(offsets, LocalDate::getDayOfWeek, same -> Robust.midmean(unbox(same))), monthDays);
    }

    private Rhythm addMonthDays(List<Point> points) {
        List<Point> adjusted = removeFrom(points);
        // A peak at the turn of the month can last days, so the level comes from a wider window.
        List<Point> offsets = offsetsFromLevel(adjusted, adjusted, 3 * WEEK);
        double noise = Robust.sigma(offsets.stream().mapToDouble(Point::value));
        return new Rhythm(weekdays, effects(offsets, Rhythm::monthDay, same -> recurringPeak(same, noise)));
    }

    /** With only a few months to go by, an effect counts when most of them show it clearly. */
    private static double recurringPeak(List<Double> offsets, double noise) {
        double typical = Robust.median(unbox(offsets));
        long showing = offsets.stream()
                .filter(offset -> offset * Math.signum(typical) > 2 * noise)
                .count();
        return showing >= 2 && 2 * showing > offsets.size() ? typical : 0;
    }

    private static List<Point> offsetsFromLevel(List<Point> points, List<Point> adjusted, int window) {
        int width = Math.min(window, points.size());
        List<Point> offsets = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            int from = Math.min(Math.max(0, i - width / 2), points.size() - width);
            double level =
                    Robust.midmean(adjusted.subList(from, from + width).stream().mapToDouble(Point::value));
            offsets.add(points.get(i).withValue(points.get(i).value() - level));
        }
        return offsets;
    }

    private static <K> Map<K, Double> effects(
            List<Point> offsets, Function<LocalDate, K> kindOfDay, ToDoubleFunction<List<Double>> effect) {
        Map<K, Double> effects = new HashMap<>();
        offsets.stream()
                .collect(groupingBy(kindOfDay.compose(Point::date), mapping(Point::value, toList())))
                .forEach((kind, same) -> effects.put(kind, effect.applyAsDouble(same)));
        return effects;
    }

    private static int monthDay(LocalDate date) {
        return date.getDayOfMonth() == date.lengthOfMonth() ? LAST_OF_MONTH : date.getDayOfMonth();
    }

    private static DoubleStream unbox(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue);
    }
}
