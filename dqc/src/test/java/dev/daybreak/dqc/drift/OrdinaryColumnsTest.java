package dev.daybreak.dqc.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Columns that change in ways that are no fault, over the end of a month and of a year; and the faults that each can have. */
class OrdinaryColumnsTest {
    private static final LocalDate FIRST = LocalDate.of(2022, 11, 10);
    private static final LocalDate LAST = LocalDate.of(2023, 1, 10);
    private static final LocalDate BAD_DAY = LocalDate.of(2022, 12, 14);

    interface Cell {
        Object of(LocalDate date, int row);
    }

    static Stream<Arguments> ordinary() {
        return Stream.of(
                arguments("ids that begin with the date", (Cell)
                        (date, row) -> Long.parseLong(format(date, "yyyyMMdd") + (10_000 + row))),
                arguments("ids that begin with a short date", (Cell)
                        (date, row) -> format(date, "yyMMdd") + (1000 + row)),
                arguments("ids that gain a digit", (Cell) (date, row) -> "ORD-" + (4000 + day(date) * 200 + row)),
                arguments("seconds since 1970", (Cell) OrdinaryColumnsTest::seconds),
                arguments("dates with the year last", (Cell) (date, row) -> format(date, "M/d/yyyy")),
                arguments("the year", (Cell) (date, row) -> (long) date.getYear()),
                arguments("the fiscal year", (Cell) (date, row) -> "FY" + date.getYear()),
                arguments("the month before", (Cell) (date, row) -> format(date.minusMonths(1), "yyyyMM")),
                arguments("each week's campaigns", (Cell)
                        (date, row) -> "campaign " + (char) ('a' + day(date) / 7) + row % 3),
                arguments("the week", (Cell) (date, row) -> (long) date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
                arguments("the month of rows that spill", (Cell)
                        (date, row) -> format(date.minusDays(row % 4 == 0 ? 1 : 0), "MMMM")),
                arguments("the first of the month", (Cell)
                        (date, row) -> date.withDayOfMonth(1).toString()),
                arguments("a total for the month so far", (Cell) (date, row) -> date.getDayOfMonth() * (100.5 + row)),
                arguments("a day's exchange rate", (Cell) (date, row) -> 7 + Math.sin(day(date) / 9.0) / 5));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ordinary")
    void raiseNoAlarm(String name, Cell cell) {
        assertThat(messages(date -> 200, cell, FIRST.datesUntil(LAST))).isEmpty();
    }

    @Test
    void theRowsOfTheMonthSoFarStartAfresh() {
        assertThat(messages(
                        date -> 30 * date.getDayOfMonth(),
                        (date, row) -> format(date, "MM-") + row,
                        FIRST.datesUntil(LAST)))
                .isEmpty();
    }

    @Test
    void whatIsNewOrHasMovedOnAfterAGapIsNoDrift() {
        List<LocalDate> dates = Stream.concat(FIRST.datesUntil(FIRST.plusDays(20)), Stream.of(FIRST.plusDays(60)))
                .toList();

        assertThat(messages(date -> 500, (date, row) -> "p" + (100_000 + day(date) * 10 + row), dates.stream()))
                .isEmpty();
        assertThat(messages(date -> 200, (date, row) -> 1000L + day(date) * 200 + row, dates.stream()))
                .isEmpty();
    }

    static Stream<Arguments> faults() {
        Cell amount = (date, row) -> 5000.0 + 37 * ((day(date) + row) % 11);
        Cell key = (date, row) -> "k" + Long.toHexString(1_000_000 + 7919L * (day(date) * 200 + row));
        return Stream.of(
                arguments("c is NULL in every row", 1, amount, (Cell) (date, row) -> null),
                arguments("c is above ", 1, amount, (Cell) (date, row) -> 500_000.0),
                arguments(
                        "c is below ", 2000, amount, (Cell) (date, row) -> row % 50 == 0 ? -1.0 : amount.of(date, row)),
                arguments("c has an earlier day's value in every row", 200, key, (Cell)
                        (date, row) -> key.of(date.minusDays(1), row)),
                arguments("c is earlier than ", 200, (Cell) OrdinaryColumnsTest::seconds, (Cell)
                        (date, row) -> seconds(FIRST.minusDays(1), row)),
                arguments("c is longer than 10 characters", 200, (Cell) OrdinaryColumnsTest::seconds, (Cell)
                        (date, row) -> 1000 * seconds(date, row)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void haveTheirFaultsFound(String beginning, int rows, Cell usual, Cell faulty) {
        Cell cell = (date, row) -> (date.equals(BAD_DAY) ? faulty : usual).of(date, row);

        assertThat(messages(date -> rows, cell, FIRST.datesUntil(BAD_DAY.plusDays(3))))
                .singleElement()
                .asString()
                .startsWith(BAD_DAY + " " + beginning);
    }

    /** The table also has a row number, so that no two rows are alike. */
    private static List<String> messages(ToIntFunction<LocalDate> size, Cell cell, Stream<LocalDate> dates) {
        List<Column> columns = List.of(new Column("c", Primitive.STRING), new Column("n", Primitive.BIGINT));
        List<ShapedDay> past = new ArrayList<>();
        List<String> messages = new ArrayList<>();
        dates.forEach(date -> {
            List<List<Object>> rows = IntStream.range(0, size.applyAsInt(date))
                    .mapToObj(row -> Arrays.asList(cell.of(date, row), (long) row))
                    .toList();
            TableSample sample = TableSample.of(new Rows(columns, rows, false), rows.size(), date);
            if (past.size() >= Drift.FEWEST_DAYS) {
                var drift = new Drift(sample, date, Drift.remembered(past), Holidays.NONE);
                Stream.concat(drift.ofRows(true).stream(), drift.ofColumns("c"::equals).stream())
                        .forEach(change -> messages.add(date + " " + change.message()));
            }
            past.add(new ShapedDay(date, sample.shape(), false));
        });
        return messages;
    }

    private static long seconds(LocalDate date, int row) {
        return date.atStartOfDay().toEpochSecond(ZoneOffset.UTC) + 431L * row;
    }

    private static long day(LocalDate date) {
        return ChronoUnit.DAYS.between(FIRST, date);
    }

    private static String format(LocalDate date, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(date);
    }
}
