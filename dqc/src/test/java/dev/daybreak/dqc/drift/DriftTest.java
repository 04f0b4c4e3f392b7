package dev.daybreak.dqc.drift;

import static dev.daybreak.dqc.drift.Orders.spoil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.Lists;
import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.shape.ShapeBytes;
import dev.daybreak.dqc.shape.TableShape;
import dev.daybreak.engine.Rows;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DriftTest {
    private static final UnaryOperator<Rows> CLEAN = UnaryOperator.identity();
    private static final UnaryOperator<Rows> IN_CENTS = spoil("price", 1, row -> (double) row.get(3) * 100);
    private static final Orders FOUR_WEEKS = orders(28);

    @Test
    void idsTimesMonthsAndWeekendsAreNoDrift() {
        Orders orders = orders(Drift.FEWEST_DAYS);

        assertThat(IntStream.range(0, 60).mapToObj(day -> orders.publish(CLEAN)))
                .allMatch(List::isEmpty);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void namesTheColumnAndWhatChanged(String beginning, UnaryOperator<Rows> fault) {
        assertThat(FOUR_WEEKS.judge(fault)).singleElement().satisfies(change -> {
            assertThat(change.message()).startsWith(beginning);
            assertThat(beginning).startsWith(change.column() + " ");
        });
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("price is NULL in 10% of rows, usually in none", spoil("price", 0.1, row -> null)),
                arguments("price is NULL in every row, usually in none", spoil("price", 1, row -> null)),
                arguments("price is NaN or infinite in 10% of rows", spoil("price", 0.1, row -> Double.NaN)),
                arguments(
                        "country is blank in 10% of rows, usually in none (such as '')",
                        spoil("country", 0.1, row -> "")),
                arguments("country is a word for nothing", spoil("country", 0.1, row -> "N/A")),
                arguments("price is above ", IN_CENTS),
                arguments("price is above ", spoil("price", 0.1, row -> (double) row.get(3) * 100)),
                arguments("price is below ", spoil("price", 0.5, row -> (double) row.get(3) / 100)),
                arguments("id is below ", spoil("id", 0.1, row -> (long) row.get(0) / 10)),
                arguments("country equals month in 10% of rows", spoil("country", 0.1, row -> row.get(2))),
                arguments(
                        "country is in upper case in 10% of rows",
                        spoil("country", 0.1, row -> row.get(5).toString().toUpperCase(Locale.ROOT))),
                arguments("sku is padded with spaces in 10% of rows", spoil("sku", 0.1, row -> row.get(7) + " ")),
                arguments(
                        "sku is shorter than 7 characters in 10% of rows",
                        spoil("sku", 0.1, row -> row.get(7).toString().substring(1))),
                arguments("sku is new in ", spoil("sku", 0.2, row -> "SK-" + (5000 + (long) row.get(0) % 1000))),
                arguments(
                        "country is a usual value in another spelling in 10% of rows, usually in none (such as 'Thailamd')",
                        spoil("country", 0.1, row -> "Thailamd")),
                arguments(
                        "country is 'Vietnam' in no row, usually in 2",
                        spoil(
                                "country",
                                1,
                                row -> row.get(5).equals("Vietnam")
                                        ? List.of("Thailand", "Malaysia", "Singapore", "Indonesia")
                                                .get((int) ((long) row.get(0) % 4))
                                        : row.get(5))),
                arguments("paid_at is earlier than ", spoil("paid_at", 0.1, row -> "1970-01-01 08:00:00")),
                arguments(
                        "month differs from the 2022-08 that its date gives in every row",
                        spoil("month", 1, row -> "2022-07")));
    }

    @Test
    void twoColumnsThatHaveBecomeEqualNameEachOther() {
        assertThat(FOUR_WEEKS.judge(spoil("cost", 0.1, row -> row.get(3))))
                .extracting(Change::message)
                .containsExactlyInAnyOrder(
                        "cost equals price in 10% of rows, usually in none",
                        "price equals cost in 10% of rows, usually in none");
    }

    @Test
    void lostAndDoubledRowsAreToldOfTheTable() {
        assertThat(FOUR_WEEKS.judge(
                        rows -> new Rows(rows.columns(), rows.values().subList(0, 250), false)))
                .extracting(Change::message)
                .containsExactly("the table has 250 rows, usually 500");
        assertThat(FOUR_WEEKS.judge(rows -> {
                    rows.values().addAll(List.copyOf(rows.values().subList(0, 125)));
                    return rows;
                }))
                .extracting(Change::message)
                .containsExactly("the table repeats another row in 20% of rows, usually in none");
    }

    @Test
    void aSmallTableIsJudgedMoreLeniently() {
        UnaryOperator<Rows> fault = spoil("price", 0.05, row -> null);

        assertThat(new Orders(20, Holidays.NONE).afterDays(28).judge(fault)).isEmpty();
        assertThat(FOUR_WEEKS.judge(fault)).hasSize(1);
    }

    @Test
    void aWeekendsLookIsDriftOnAWorkdayAndTheOtherWayRound() {
        assertThat(FOUR_WEEKS.judge(swapChannel("office", "outlet")))
                .extracting(Change::column)
                .containsExactly("channel");
        assertThat(orders(33).judge(swapChannel("outlet", "office")))
                .extracting(Change::column)
                .containsExactly("channel");
    }

    @Test
    void aChangeIsNormalFromItsFourthDayAndSoIsMendingIt() {
        Orders orders = orders(28);

        assertThat(IntStream.range(0, 6).map(day -> orders.publish(IN_CENTS).size()))
                .containsExactly(1, 1, 1, 0, 0, 0);
        assertThat(orders.judge(CLEAN)).isEmpty();
        IntStream.range(0, 40)
                .forEach(day -> assertThat(orders.publish(IN_CENTS)).isEmpty());
        assertThat(orders.judge(CLEAN)).extracting(Change::column).containsExactly("price");
    }

    @Test
    void anApprovedDayIsNormalAtOnceWhetherOrNotItLasts() {
        Orders orders = orders(28);
        orders.skip(IN_CENTS, true);

        assertThat(orders.judge(CLEAN)).isEmpty();
        assertThat(IntStream.range(0, 10).mapToObj(day -> orders.publish(IN_CENTS)))
                .allMatch(List::isEmpty);
    }

    @Test
    void aFaultThatWasPublishedIsFoundAgain() {
        UnaryOperator<Rows> fault = spoil("price", 0.3, row -> null);
        Orders orders = orders(16);

        for (int incident = 0; incident < 3; incident++) {
            assertThat(orders.publish(fault)).hasSize(1);
            assertThat(orders.publish(CLEAN)).isEmpty();
            orders.afterDays(7);
        }
    }

    @Test
    void aHolidayIsJudgedByDaysOffAndAWorkedWeekendByWorkdays() {
        var listed = new TreeMap<LocalDate, Holidays.Kind>();
        IntStream.range(28, 33).forEach(day -> listed.put(Orders.FIRST.plusDays(day), Holidays.Kind.HOLIDAY));
        listed.put(Orders.FIRST.plusDays(34), Holidays.Kind.WORKDAY);
        Orders orders = new Orders(500, new Holidays("holidays.csv", listed)).afterDays(28);

        assertThat(IntStream.range(0, 7).mapToObj(day -> orders.publish(CLEAN))).allMatch(List::isEmpty);
        // Five holidays in a row have not taught that workdays look like them.
        assertThat(orders.judge(swapChannel("office", "outlet")))
                .extracting(Change::column)
                .containsExactly("channel");
        assertThat(orders.judge(CLEAN)).isEmpty();
    }

    @Test
    void aColumnThatWasAddedIsJudgedOnceItHasAPast() {
        UnaryOperator<Rows> withoutSku = rows -> new Rows(rows.columns().subList(0, 7), rows.values(), false);
        UnaryOperator<Rows> fault = spoil("sku", 0.5, row -> null);
        Orders orders = orders(0);
        IntStream.range(0, 20).forEach(day -> orders.skip(withoutSku, false));

        assertThat(orders.judge(fault)).isEmpty();
        assertThat(IntStream.range(0, 14).mapToObj(day -> orders.publish(CLEAN)))
                .allMatch(List::isEmpty);
        assertThat(orders.judge(fault)).extracting(Change::column).containsExactly("sku");
    }

    @Test
    void aShapeDoesNotDependOnTheOrderOfRowsAndIsStoredWhole() {
        TableShape shape = FOUR_WEEKS.sample(CLEAN).shape();

        assertThat(FOUR_WEEKS
                        .sample(rows -> new Rows(rows.columns(), Lists.reverse(rows.values()), false))
                        .shape())
                .isEqualTo(shape);
        assertThat(ShapeBytes.read(ShapeBytes.write(shape))).isEqualTo(shape);
        assertThat(ShapeBytes.write(
                        new Orders(8000, Holidays.NONE).sample(CLEAN).shape()))
                .hasSizeLessThan(Orders.COLUMNS.size() * 1500);
    }

    private static UnaryOperator<Rows> swapChannel(String from, String to) {
        return spoil("channel", 1, row -> row.get(6).equals(from) ? to : row.get(6));
    }

    private static Orders orders(int days) {
        return new Orders(500, Holidays.NONE).afterDays(days);
    }
}
