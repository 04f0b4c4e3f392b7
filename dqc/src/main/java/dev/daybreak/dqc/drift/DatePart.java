package dev.daybreak.dqc.drift;

import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Splitter;
import dev.daybreak.dqc.shape.ColumnShape;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Recognises a column that only restates its rows' date, such as the month or the weekday's name. Such a column is
 * meant to change with the date, so its signal counts the rows that do not match the date. The values for the day
 * before and the day after also match, since time zones and late rows spill over.
 */
final class DatePart {
    private static final double NEARLY_ALWAYS = 0.85;
    private static final int DAYS_WITH_SPILL = 3;

    private static final List<Function<LocalDate, String>> SPELLINGS = Stream.concat(
                    Splitter.on(' ')
                            .splitToStream(
                                    "yyyy yy M MM MMM MMMM d dd D EEE EEEE Q QQQ w ww YYYYww yyyyMM yyyy-MM yyyy/MM"
                                            + " yyyyQ yyyyQQQ yyyy-QQQ MMdd MM-dd yyyy年M月 yyyy年MM月 M月")
                            .<Function<LocalDate, String>>map(
                                    form -> DateTimeFormatter.ofPattern(form, Locale.US)::format),
                    Stream.of(DatePart::isoWeek, DatePart::isoYearAndWeek))
            .toList();

    private DatePart() {}

    /** Empty unless the column has followed the date. */
    static Optional<Signal> of(ColumnDays column) {
        List<ColumnShape> past = column.past();
        if (past.isEmpty()
                || past.stream()
                                .filter(shape -> shape.distinct() <= DAYS_WITH_SPILL)
                                .count()
                        < NEARLY_ALWAYS * past.size()) {
            return Optional.empty();
        }
        // A value that has stayed the same fits the month until the month ends. Only then does it show which it is.
        Set<String> values = past.stream()
                .filter(shape -> shape.distinct() == 1)
                .flatMap(shape -> shape.common().keySet().stream())
                .collect(toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        if (values.size() == 1 && values.containsAll(column.today().common().keySet())) {
            return Optional.empty();
        }
        past.forEach(shape -> values.addAll(shape.common().keySet()));
        int today = column.days().size() - 1;
        int exceptions = values.size() == 1 ? 0 : (int) (past.size() * (1 - NEARLY_ALWAYS));
        LocalDate midway = column.days().get(today / 2).date();
        return SPELLINGS.stream()
                .flatMap(spelling -> Stream.of(spelling, spelling.<LocalDate>compose(date -> date.minusMonths(1))))
                .flatMap(spelling -> within(values, spelling, midway))
                .filter(spelling -> IntStream.range(0, today)
                        .filter(day -> others(column, day, spelling).value() > 0)
                        .skip(exceptions)
                        .findAny()
                        .isEmpty())
                .min(Comparator.comparingDouble(
                        spelling -> others(column, today, spelling).value()))
                .map(spelling -> {
                    LocalDate date = column.days().get(today).date();
                    Set<String> expected = around(date, spelling);
                    return new Signal(
                            Signal.Kind.STRAY,
                            "differs from the " + spelling.apply(date) + " that its date gives",
                            day -> others(column, day, spelling),
                            value -> !expected.contains(value.text()));
                });
    }

    /**
     * The spelling, if one day's is among the values; also with the words around it, as in FY2022, if it has a year.
     */
    private static Stream<Function<LocalDate, String>> within(
            Set<String> values, Function<LocalDate, String> spelling, LocalDate day) {
        String spelt = spelling.apply(day);
        if (values.contains(spelt)) {
            return Stream.of(spelling);
        }
        return values.stream()
                .filter(value -> spelt.length() >= "yyyy".length() && value.contains(spelt))
                .map(value -> date -> value.replace(spelt, spelling.apply(date)));
    }

    /** The share of rows that have another value than their date gives. */
    private static Reading others(ColumnDays column, int day, Function<LocalDate, String> spelling) {
        Set<String> expected = around(column.days().get(day).date(), spelling);
        return column.on(day, shape -> {
            Map<String, Integer> rows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            shape.common().forEach((value, count) -> rows.merge(value, count, Integer::sum));
            int fitting = expected.stream()
                    .mapToInt(value -> rows.getOrDefault(value, 0))
                    .sum();
            return Reading.share(shape.filled() - fitting, shape.filled());
        });
    }

    private static Set<String> around(LocalDate date, Function<LocalDate, String> spelling) {
        return Stream.of(date.minusDays(1), date, date.plusDays(1))
                .map(spelling)
                .collect(toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
    }

    private static String isoWeek(LocalDate date) {
        return Integer.toString(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    }

    private static String isoYearAndWeek(LocalDate date) {
        return Integer.toString(
                date.get(IsoFields.WEEK_BASED_YEAR) * 100 + date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    }
}
