package dev.daybreak.dqc.scan;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells which of a table's partitions belong to which bizdate. The date is read from a partition's value, as in
 * {@code ds=20221001}, so this also works for partitions that no task wrote.
 *
 * @param column the partition key that holds the date
 * @param daysAhead the partition's date minus the bizdate, for a script that writes {@code ${yyyymmdd-1}} or the like
 * @param others what the script fixes of the other keys, as when six tasks write one country each
 */
public record DatedPartitions(String column, long daysAhead, PartitionFilter others) {

    private static final Pattern DATE = Pattern.compile("(\\d{4})([-/]?)(\\d{2})\\2(\\d{2})(?:\\d{2}|[ T].*)?");

    /**
     * Finds the key that holds the date: the first that the script sets to one, or else the first that has one.
     *
     * @param written what the script can write for {@code bizdate}; {@link PartitionFilter#ALL} if nothing is known
     */
    public static Optional<DatedPartitions> find(
            TableSchema table, List<Partition> stored, PartitionFilter written, LocalDate bizdate) {
        List<String> keys = table.partitionColumns().stream().map(Column::name).toList();
        Stream<DatedPartitions> fixed = keys.stream()
                .flatMap(key -> fixedDate(written, key).stream()
                        .map(date -> new DatedPartitions(
                                key, ChronoUnit.DAYS.between(bizdate, date), without(written, key))));
        Stream<DatedPartitions> dynamic = keys.stream()
                .filter(key -> without(written, key).equals(written))
                .filter(key -> stored.stream()
                        .anyMatch(partition -> dateIn(partition, key).isPresent()))
                .map(key -> new DatedPartitions(key, 0, written));
        return Stream.concat(fixed, dynamic).findFirst();
    }

    /** The given partitions by bizdate, without those that are undated or another task's. */
    public NavigableMap<LocalDate, PartitionFilter> byBizdate(List<Partition> partitions) {
        SetMultimap<LocalDate, Partition> days = LinkedHashMultimap.create();
        partitions.stream()
                .filter(others::matches)
                .forEach(partition ->
                        dateIn(partition, column).ifPresent(date -> days.put(date.minusDays(daysAhead), partition)));
        return new TreeMap<>(Maps.transformValues(days.asMap(), PartitionFilter::of));
    }

    private static Optional<LocalDate> fixedDate(PartitionFilter written, String key) {
        List<Optional<String>> values = written.alternatives().stream()
                .map(alternative -> alternative.conditions().stream()
                        .filter(condition -> condition.column().equals(key))
                        .findFirst()
                        .flatMap(condition -> condition.range().singleValue()))
                .distinct()
                .toList();
        return values.size() == 1 ? values.get(0).flatMap(DatedPartitions::parse) : Optional.empty();
    }

    private static PartitionFilter without(PartitionFilter filter, String key) {
        return new PartitionFilter(filter.alternatives().stream()
                .map(alternative -> new PartitionFilter.Alternative(alternative.conditions().stream()
                        .filter(condition -> !condition.column().equals(key))
                        .toList()))
                .toList());
    }

    private static Optional<LocalDate> dateIn(Partition partition, String key) {
        return Optional.ofNullable(partition.values().get(key)).flatMap(DatedPartitions::parse);
    }

    private static Optional<LocalDate> parse(String value) {
        Matcher date = DATE.matcher(value);
        try {
            return date.matches()
                    ? Optional.of(LocalDate.of(
                            Integer.parseInt(date.group(1)),
                            Integer.parseInt(date.group(3)),
                            Integer.parseInt(date.group(4))))
                    : Optional.empty();
        } catch (DateTimeException onlyLooksLikeOne) {
            return Optional.empty();
        }
    }
}
