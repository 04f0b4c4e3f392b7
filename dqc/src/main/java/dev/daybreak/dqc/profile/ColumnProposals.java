package dev.daybreak.dqc.profile;

import static java.util.stream.Collectors.joining;

import dev.daybreak.dqc.scan.CellValues;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes rules on single columns, each of which every profiled day with rows would have passed. */
final class ColumnProposals {

    static final int MOST_CHOICES = 12;

    /** Below this, distinct or repeated values may be chance. */
    private static final int ENOUGH_ROWS = 20;

    private static final int MOST_NULL_PERCENT = 50;
    private static final int LONGEST_CHOICE = 40;

    private record Day(long rows, ColumnStatistics statistics) {}

    private final List<DayProfile> days;
    private final List<String> otherKeys;
    private final Function<Column, List<String>> valuesOf;

    ColumnProposals(List<DayProfile> days, List<String> otherKeys, Function<Column, List<String>> valuesOf) {
        this.days = days.stream().filter(day -> day.rows() > 0).toList();
        this.otherKeys = otherKeys;
        this.valuesOf = valuesOf;
    }

    static boolean couldBeKey(DataType type) {
        return type.isText() || type.isInteger();
    }

    Stream<Proposal> all() {
        return IntStream.range(0, days.isEmpty() ? 0 : days.get(0).columns().size())
                .mapToObj(index -> days.stream()
                        .map(day -> new Day(day.rows(), day.columns().get(index)))
                        .toList())
                .flatMap(history -> {
                    Column column = history.get(0).statistics().column();
                    Optional<Proposal> unique = unique(column, history);
                    return Stream.of(
                            unique,
                            nulls(column, history),
                            unique.isPresent() ? Optional.<Proposal>empty() : sign(column, history),
                            choices(column, history));
                })
                .flatMap(Optional::stream);
    }

    private Optional<Proposal> unique(Column column, List<Day> history) {
        if (!couldBeKey(column.type()) || totalRows() < ENOUGH_ROWS) {
            return Optional.empty();
        }
        String name = Spelling.column(column.name());
        if (always(history, day -> Objects.equals(day.statistics().distinct(), day.rows()))) {
            return Optional.of(new Proposal("unique(" + name + ")", "no value repeats within a day"));
        }
        String key = Stream.concat(Stream.of(name), otherKeys.stream().map(Spelling::column))
                .collect(joining(", "));
        return always(history, day -> Objects.equals(day.statistics().distinctPerPartition(), day.rows()))
                ? Optional.of(new Proposal("unique(" + key + ")", "no value repeats within a partition"))
                : Optional.empty();
    }

    private Optional<Proposal> nulls(Column column, List<Day> history) {
        String name = Spelling.column(column.name());
        double worstPercent = history.stream()
                .mapToDouble(day -> 100.0 * day.statistics().nulls() / day.rows())
                .max()
                .orElseThrow();
        if (worstPercent == 0) {
            return Optional.of(new Proposal("not_null(" + name + ")", "no NULL in " + totalRows() + " rows"));
        }
        int limit = (int) Math.ceil(2 * worstPercent);
        return limit > MOST_NULL_PERCENT
                ? Optional.empty()
                : Optional.of(new Proposal(
                        "null_rate(%s) <= %d%% warn".formatted(name, limit), "twice the worst day's share"));
    }

    private static Optional<Proposal> sign(Column column, List<Day> history) {
        if (!column.type().isNumeric()) {
            return Optional.empty();
        }
        boolean neverNegative = always(history, day -> {
            BigDecimal min = CellValues.number(day.statistics().min());
            // A NaN is the greatest value to the engines, and would break the rule.
            return min != null
                    && min.signum() >= 0
                    && CellValues.number(day.statistics().max()) != null;
        });
        return neverNegative
                ? Optional.of(new Proposal("min(" + Spelling.column(column.name()) + ") >= 0", "never negative"))
                : Optional.empty();
    }

    private Optional<Proposal> choices(Column column, List<Day> history) {
        boolean few = column.type().isText()
                && always(
                        history,
                        day -> Objects.requireNonNullElse(day.statistics().distinct(), 0L) <= MOST_CHOICES);
        List<String> values = few ? valuesOf.apply(column) : List.of();
        if (values.isEmpty()
                || values.size() > Math.min(MOST_CHOICES, totalRows() / ENOUGH_ROWS)
                || values.stream().anyMatch(value -> value.length() > LONGEST_CHOICE || !Spelling.fitsOnALine(value))) {
            return Optional.empty();
        }
        String name = Spelling.column(column.name());
        String orNull = always(history, day -> day.statistics().nulls() == 0) ? "" : " OR " + name + " IS NULL";
        String list = values.stream().map(SyntaxFormat::string).collect(joining(", "));
        return Optional.of(new Proposal(
                "every(%s IN (%s)%s) warn".formatted(name, list, orNull),
                "the only values in " + totalRows() + " rows"));
    }

    private long totalRows() {
        return days.stream().mapToLong(DayProfile::rows).sum();
    }

    private static boolean always(List<Day> history, Predicate<Day> holds) {
        return history.stream().allMatch(holds);
    }
}
