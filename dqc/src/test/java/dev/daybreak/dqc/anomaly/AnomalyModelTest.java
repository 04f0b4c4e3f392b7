package dev.daybreak.dqc.anomaly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.daybreak.dqc.calendar.Holidays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnomalyModelTest {

    private static final AnomalyModel WEEKLY = new AnomalyModel(false);

    /** Each day is judged as it is, and again with each fault planted in it alone. */
    @ParameterizedTest
    @CsvSource({
        "QUIET,        0.01, 0.99",
        "NOISY,        0.01, 0.99",
        "VERY_NOISY,   0.02, 0.75",
        "HEAVY_TAILED, 0.03, 0.95",
        "GROWING,      0.01, 0.99",
        "SHRINKING,    0.01, 0.99",
        "SHIFTING,     0.04, 0.95",
        "SEASONAL,     0.02, 0.95"
    })
    void catchesPlantedFaultsWithFewFalseAlarms(Synthetic kind, double mostFalseAlarms, double fewestCaught) {
        NavigableMap<LocalDate, Double> series = kind.days(221, 7);
        List<LocalDate> judged = List.copyOf(series.tailMap(day(21)).keySet());
        double caught = 0;
        for (double fault : List.of(0.5, 0.7, 2.0)) {
            caught += judged.stream()
                    .filter(date -> flags(WEEKLY, series, date, fault))
                    .count();
        }

        assertThat((double) flagged(WEEKLY, series).size() / judged.size()).isLessThanOrEqualTo(mostFalseAlarms);
        assertThat(caught / (3 * judged.size())).isGreaterThanOrEqualTo(fewestCaught);
    }

    @Test
    void frequentBurstsDoNotHideADrop() {
        Random random = new Random(11);
        NavigableMap<LocalDate, Double> series = Synthetic.NOISY.days(112, 11);
        series.replaceAll((date, value) -> random.nextInt(5) == 0 ? value * (1 + 0.4 * random.nextDouble()) : value);

        ExpectedValue forecast = forecast(series, 112);

        assertThat(forecast.contains(1.35 * forecast.expected())).isTrue();
        assertThat(forecast.contains(0.72 * forecast.expected())).isFalse();
    }

    @Test
    void aWeekendValueIsAFaultOnAWeekday() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(50, 1);

        assertThat(forecast(series, 48).contains(600)).isTrue();
        assertThat(forecast(series, 49).contains(600)).isFalse();
    }

    @Test
    void outagesDoNotWidenTheBandSoTheNextOneIsCaught() {
        NavigableMap<LocalDate, Double> series = Synthetic.NOISY.days(61, 2);
        ExpectedValue clean = forecast(series, 60);
        scale(series, 0, 40, 40);
        scale(series, 0.1, 50, 51);
        scale(series, 0.5, 55, 55);
        scale(series, 0.5, 60, 60);

        ExpectedValue after = forecast(series, 60);

        assertThat(after.upper() - after.lower()).isCloseTo(clean.upper() - clean.lower(), withinPercentage(15));
        assertThat(flagged(WEEKLY, series)).containsExactly(40, 50, 51, 55, 60);
    }

    @Test
    void aLevelThatHoldsForThreeDaysIsTheNewNormal() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(80, 3);
        scale(series, 2, 40, 79);
        scale(series, 0.5, 70, 70);

        assertThat(flagged(WEEKLY, series)).containsExactly(40, 41, 42, 70);
    }

    @Test
    void theEndOfALongIncidentIsNoAnomaly() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(60, 4);
        scale(series, 0.5, 40, 44);

        assertThat(flagged(WEEKLY, series)).containsExactly(40, 41, 42);
    }

    @Test
    void noRowsNeverBecomesNormalInAWeek() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(60, 5);
        scale(series, 0, 40, 46);

        assertThat(flagged(WEEKLY, series)).containsExactly(40, 41, 42, 43, 44, 45, 46);
    }

    @Test
    void peaksAtTheTurnOfTheMonthAreLearnedOnRequest() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(200, 6);
        series.replaceAll((date, value) -> date.plusDays(1).getDayOfMonth() <= 2 ? 2 * value : value);
        AnomalyModel monthly = new AnomalyModel(true);

        assertThat(flagged(WEEKLY, series)).hasSize(12);
        assertThat(flagged(monthly, series)).isEmpty();
        assertThat(flags(monthly, series, LocalDate.of(2022, 6, 30), 0.5)).isTrue();
    }

    @Test
    void aShopThatClosesOnSundaysMayHaveNoRowsOnlyThen() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(60, 8);
        series.replaceAll((date, value) -> date.getDayOfWeek() == DayOfWeek.SUNDAY ? 0 : value);
        scale(series, 0, 50, 50);

        assertThat(flagged(WEEKLY, series)).containsExactly(50);
    }

    @Test
    void aCountThatIsMostlyZeroMayBeSmallButNotLarge() {
        Random random = new Random(9);
        NavigableMap<LocalDate, Double> series = new TreeMap<>();
        IntStream.range(0, 90).forEach(i -> series.put(day(i), random.nextInt(4) == 0 ? 1.0 : 0.0));

        assertThat(forecast(series, 90).contains(1)).isTrue();
        assertThat(forecast(series, 90).contains(9)).isFalse();
    }

    @Test
    void aTableThatOnlyAccumulatesIsFollowedFromItsFirstWeeks() {
        NavigableMap<LocalDate, Double> series = new TreeMap<>();
        IntStream.range(0, 90).forEach(i -> series.put(day(i), 100.0 * (i + 1)));
        scale(series, 0.7, 60, 60);

        assertThat(flagged(WEEKLY, series)).containsExactly(60);
    }

    @Test
    void negativeValuesAndMissingDaysAreNoObstacle() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(90, 10);
        series.replaceAll((date, value) -> value - 900);
        series.keySet().removeIf(date -> date.getDayOfYear() % 5 == 0);
        series.put(day(80), -400.0);

        assertThat(flagged(WEEKLY, series)).containsExactly(80);
    }

    /** Days 49 to 53 are a Monday to Friday off, and day 54 is the Saturday that is worked for them. */
    @Test
    void aHolidayIsJudgedByDaysOffAndAWorkedWeekendByWorkdays() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(70, 12);
        series.subMap(day(49), day(54)).replaceAll((date, value) -> 620.0);
        series.put(day(54), 1020.0);
        AnomalyModel model = withHolidays(49, 50, 51, 52, 53);

        assertThat(flagged(WEEKLY, series)).contains(49, 54);
        assertThat(flagged(model, series)).isEmpty();
        for (int day : List.of(49, 53, 54, 56)) {
            assertThat(flags(model, series, day(day), 0.62))
                    .as("a loss on day %d", day)
                    .isTrue();
            assertThat(flags(model, series, day(day), 1.65))
                    .as("a gain on day %d", day)
                    .isTrue();
        }
    }

    @Test
    void whatHolidaysHeldHasNoPartInAWorkdaysBand() {
        NavigableMap<LocalDate, Double> series = Synthetic.NOISY.days(56, 13);
        AnomalyModel model = withHolidays(49, 50, 51, 52, 53);
        ExpectedValue before = model.forecast(series, day(56), 0).orElseThrow();

        scale(series, 0.8, 49, 54);

        assertThat(model.forecast(series, day(56), 0)).contains(before);
    }

    @ParameterizedTest
    @CsvSource({"0", "3"})
    void holidaysThatAreUnlikeWeekendsAreLearnedAfterThree(double factor) {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(54, 14);
        scale(series, factor, 49, 53);

        assertThat(flagged(withHolidays(49, 50, 51, 52, 53), series)).containsExactly(49, 50, 51);
    }

    @Test
    void aHolidayHasNoBandWhereOnlyWorkdaysArePublished() {
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(49, 15);
        series.keySet().removeIf(Holidays::isWeekend);

        assertThat(withHolidays(49).forecast(series, day(49), 0)).isEmpty();
        assertThat(withHolidays(49).forecast(series, day(54), 0).orElseThrow().expected())
                .isCloseTo(1030, withinPercentage(3));
    }

    @Test
    void aWeekdayThatVariesMoreGetsAWiderBand() {
        Random random = new Random(16);
        NavigableMap<LocalDate, Double> series = Synthetic.QUIET.days(112, 16);
        series.replaceAll((date, value) ->
                date.getDayOfWeek() == DayOfWeek.SUNDAY ? value * (1 + 0.06 * random.nextGaussian()) : value);

        ExpectedValue sunday = forecast(series, 111);
        ExpectedValue wednesday = forecast(series, 107);

        assertThat(sunday.upper() / sunday.lower()).isGreaterThan(1.05 * wednesday.upper() / wednesday.lower());
    }

    /** Day 54, a Saturday, is worked. */
    private static AnomalyModel withHolidays(int... days) {
        NavigableMap<LocalDate, Holidays.Kind> listed = new TreeMap<>();
        IntStream.of(days).forEach(day -> listed.put(day(day), Holidays.Kind.HOLIDAY));
        listed.put(day(54), Holidays.Kind.WORKDAY);
        return new AnomalyModel(false, new Holidays("holidays.csv", listed));
    }

    private static List<Integer> flagged(AnomalyModel model, NavigableMap<LocalDate, Double> series) {
        return series.keySet().stream()
                .filter(date -> flags(model, series, date, 1))
                .map(date -> (int) (date.toEpochDay() - Synthetic.START.toEpochDay()))
                .toList();
    }

    private static boolean flags(
            AnomalyModel model, NavigableMap<LocalDate, Double> series, LocalDate date, double factor) {
        double value = series.getOrDefault(date, 0.0) * factor;
        return model.forecast(series, date, value)
                .filter(forecast -> !forecast.contains(value))
                .isPresent();
    }

    private static ExpectedValue forecast(NavigableMap<LocalDate, Double> series, int day) {
        return WEEKLY.forecast(series, day(day), 0).orElseThrow();
    }

    private static void scale(NavigableMap<LocalDate, Double> series, double factor, int firstDay, int lastDay) {
        series.subMap(day(firstDay), true, day(lastDay), true).replaceAll((date, value) -> value * factor);
    }

    private static LocalDate day(int number) {
        return Synthetic.START.plusDays(number);
    }
}
