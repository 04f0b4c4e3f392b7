package dev.daybreak.dqc.anomaly;

import java.time.DayOfWeek;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Forecasts a holiday from earlier holidays. Weekends alone are a poor guide, since a shop may be fuller on a holiday
 * than on any Sunday, or closed.
 *
 * @param holidays the values of earlier holidays, as they were published
 * @param levels the ordinary days on the model's scale, without their rhythm
 */
record EarlierHolidays(List<Point> holidays, List<Point> levels) {

    /** With fewer holidays than this, an incident on one of them could pass for the usual. */
    private static final int FEWEST = 3;

    private static final int NEIGHBOURS = 7;

    /** The band of a typical holiday at the present level. */
    Optional<ExpectedValue> bandAt(double level, Bands bands) {
        if (holidays.size() < FEWEST) {
            return Optional.empty();
        }
        Scale scale = bands.scale();
        double typical = Robust.median(
                holidays.stream().mapToDouble(holiday -> scale.moved(holiday.value(), level - levelAround(holiday))));
        return Optional.of(
                scale == Scale.LOGARITHMIC && typical <= 0
                        ? new ExpectedValue(0, 0, 0)
                        : bands.around(scale.apply(typical), DayOfWeek.SUNDAY));
    }

    private double levelAround(Point holiday) {
        return Robust.median(levels.stream()
                .sorted(Comparator.comparingLong(day -> Math.abs(day.daysUntil(holiday.date()))))
                .limit(NEIGHBOURS)
                .mapToDouble(Point::value));
    }
}
