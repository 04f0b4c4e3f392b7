package dev.daybreak.project.dating;

import com.google.common.collect.Lists;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the day that a partition's values name, in the spellings that people use for them. */
public final class PartitionDays {
    /** An hour or a time may follow, as in {@code 2022100113}. */
    private static final Pattern DAY = Pattern.compile("(\\d{4})[-/]?(\\d\\d)[-/]?(\\d\\d)(?:[ T_-]?\\d\\d[\\d:]*)?");

    /** What a lower bound may begin with: a year, a month, or a day that need not exist, as in {@code 20221000}. */
    private static final Pattern START =
            Pattern.compile("((?:19|20)\\d\\d)(?:[-/]?(0[1-9]|1[0-2])(?:[-/]?(\\d\\d)[ T_\\d:-]*)?)?[-/]?");

    /** Zipper tables keep their open rows in a partition such as {@code 99991231} or {@code 30001231}, which is no day. */
    private static final int LAST_YEAR = 2998;

    private PartitionDays() {}

    public static Optional<LocalDate> of(String value) {
        Matcher day = DAY.matcher(value);
        return day.matches()
                ? Bizdates.parse(day.group(1) + day.group(2) + day.group(3)).filter(date -> date.getYear() <= LAST_YEAR)
                : Optional.empty();
    }

    /** One key may name the day, or several together, as in {@code y=2022/m=10/d=01}. */
    public static Optional<LocalDate> of(Partition partition) {
        return among(partition.values().values());
    }

    /** The first key whose value is a day. */
    public static Optional<String> dayKey(Partition partition) {
        return partition.values().entrySet().stream()
                .filter(key -> of(key.getValue()).isPresent())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The first day that a filter asks for; empty if it has no lower bound that is a day, a month or a year. */
    public static Optional<LocalDate> earliest(PartitionFilter filter) {
        List<Optional<LocalDate>> starts =
                filter.alternatives().stream().map(PartitionDays::earliest).toList();
        return starts.contains(Optional.<LocalDate>empty())
                ? Optional.empty()
                : starts.stream().flatMap(Optional::stream).min(Comparator.naturalOrder());
    }

    /** The alternatives of a filter that begin after a day. */
    public static PartitionFilter after(LocalDate day, PartitionFilter filter) {
        return new PartitionFilter(filter.alternatives().stream()
                .filter(alternative ->
                        earliest(alternative).filter(day::isBefore).isPresent())
                .toList());
    }

    /** The partition that is spelled like one that names a day, and names another. */
    public static Partition moved(Partition sample, LocalDate day) {
        Optional<String> dayKey = dayKey(sample);
        Iterator<Character> digits = Lists.charactersOf(Bizdates.format(day)).iterator();
        Map<String, String> values = new LinkedHashMap<>();
        sample.values().forEach((key, value) -> {
            var moved = new StringBuilder(value);
            for (int at = 0; at < value.length() && dayKey.orElse(key).equals(key); at++) {
                if (Character.isDigit(value.charAt(at)) && digits.hasNext()) {
                    moved.setCharAt(at, digits.next());
                }
            }
            values.put(key, moved.toString());
        });
        return new Partition(values);
    }

    /** The partitions of a day, where a key is spelled like the sample. */
    public static PartitionFilter on(LocalDate day, String key, String sample) {
        String separator = Character.isDigit(sample.charAt(4)) ? "" : sample.substring(4, 5);
        String value = day.toString().replace("-", separator);
        return PartitionFilter.where(
                key,
                sample.length() == value.length()
                        ? ValueRange.exactly(value, false)
                        : new ValueRange(value, true, value + Character.MAX_VALUE, true, false));
    }

    private static Optional<LocalDate> earliest(PartitionFilter.Alternative alternative) {
        List<String> lows = alternative.conditions().stream()
                .flatMap(condition -> Stream.ofNullable(condition.range().low()))
                .toList();
        // Four digits are a year only where they are the start of something longer, as in LIKE '2022%'.
        Stream<String> alone = alternative.conditions().stream()
                .map(PartitionFilter.Condition::range)
                .filter(range ->
                        range.singleValue().filter(value -> value.length() == 4).isEmpty())
                .flatMap(range -> Stream.ofNullable(range.low()));
        return Stream.concat(alone, Stream.of(String.join("", lows)).filter(joined -> lows.size() > 1))
                .flatMap(low -> firstDayFrom(low).stream())
                .max(Comparator.naturalOrder());
    }

    /** The first day at or above a lower bound; empty if that is no day, month or year. */
    public static Optional<LocalDate> firstDayFrom(String low) {
        Matcher start = START.matcher(low);
        if (!start.matches()) {
            return Optional.empty();
        }
        YearMonth month = YearMonth.of(
                Integer.parseInt(start.group(1)), Integer.parseInt(Objects.requireNonNullElse(start.group(2), "1")));
        int day = Math.max(1, Integer.parseInt(Objects.requireNonNullElse(start.group(3), "1")));
        return Optional.of(
                month.isValidDay(day) ? month.atDay(day) : month.plusMonths(1).atDay(1));
    }

    private static Optional<LocalDate> among(Collection<String> values) {
        return values.stream()
                .flatMap(value -> of(value).stream())
                .findFirst()
                .or(() -> values.size() > 1 ? of(String.join("", values)) : Optional.empty());
    }
}
