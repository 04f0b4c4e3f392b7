package dev.daybreak.project.dating;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the day that a partition's values name, in the spellings that people use for them. */
public final class PartitionDays {
    /** An hour or a time may follow, as in {@code 2022100113}. */
    private static final Pattern DAY = Pattern.compile("(\\d{4})[-/]?(\\d\\d)[-/]?(\\d\\d)(?:[ T_-]?\\d\\d[\\d:]*)?");

    private static final Pattern MONTH = Pattern.compile("\\d{4}[-/]?\\d\\d");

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

    /** The first day that a filter asks for; empty if it has no lower bound that is a day or a month. */
    public static Optional<LocalDate> earliest(PartitionFilter filter) {
        List<Optional<LocalDate>> starts =
                filter.alternatives().stream().map(PartitionDays::earliest).toList();
        return starts.contains(Optional.<LocalDate>empty())
                ? Optional.empty()
                : starts.stream().flatMap(Optional::stream).min(Comparator.naturalOrder());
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
        return lows.stream()
                .flatMap(low -> of(MONTH.matcher(low).matches() ? low + "01" : low).stream())
                .max(Comparator.naturalOrder())
                .or(() -> among(lows));
    }

    private static Optional<LocalDate> among(Collection<String> values) {
        return values.stream()
                .flatMap(value -> of(value).stream())
                .findFirst()
                .or(() -> values.size() > 1 ? of(String.join("", values)) : Optional.empty());
    }
}
