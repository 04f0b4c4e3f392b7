package dev.daybreak.app.web.table;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The partitions of a table that somebody has chosen: by leading keys, or by the day that they name.
 *
 * @param prefix the leading keys that all of them share and no other has; empty where a day lies across several
 * @param partitions never empty
 */
public record PartitionChoice(String name, Optional<Partition> prefix, List<PartitionSize> partitions) {

    /** @param all the latest first. Where they name days, the latest day is chosen, whichever key has it. */
    static Optional<PartitionChoice> latest(List<PartitionSize> all) {
        return all.stream()
                .findFirst()
                .flatMap(first -> first.day().isPresent()
                        ? onDay(first.day().get(), all)
                        : beneath(leading(first.partition(), 1), all));
    }

    /**
     * Compares with the names that exist and parses nothing, so a value may hold any character.
     *
     * @param typed such as {@code ds=20221030} or {@code ds=20221030/venture=SG}, or the bare value of the first key
     */
    static Optional<PartitionChoice> named(String typed, List<PartitionSize> all) {
        return Stream.of(typed, typed.strip())
                .flatMap(text -> all.stream().flatMap(size -> spelled(text, size).stream()))
                .findFirst()
                .flatMap(prefix -> beneath(prefix, all));
    }

    static Optional<PartitionChoice> onDay(LocalDate day, List<PartitionSize> all) {
        List<PartitionSize> ofDay =
                all.stream().filter(size -> size.day().equals(Optional.of(day))).toList();
        if (ofDay.isEmpty()) {
            return Optional.empty();
        }
        Partition sample = ofDay.get(0).partition();
        return IntStream.rangeClosed(1, sample.values().size())
                .mapToObj(keys -> beneath(leading(sample, keys), all))
                .flatMap(Optional::stream)
                .filter(choice -> choice.partitions().equals(ofDay))
                .findFirst()
                .or(() -> Optional.of(new PartitionChoice(Bizdates.format(day), Optional.empty(), ofDay)));
    }

    public long rows() {
        return partitions.stream().mapToLong(PartitionSize::rows).sum();
    }

    /** The day that all of them name, if they do. */
    public Optional<LocalDate> day() {
        return partitions
                .get(0)
                .day()
                .filter(day -> partitions.stream().allMatch(size -> size.day().equals(Optional.of(day))));
    }

    /** Only as many partitions as it takes to give some rows, so that a preview opens few files. */
    PartitionFilter enoughFor(int rows) {
        List<Partition> needed = new ArrayList<>();
        long found = 0;
        for (PartitionSize size : partitions) {
            if (found < rows && size.rows() > 0) {
                needed.add(size.partition());
                found += size.rows();
            }
        }
        return PartitionFilter.of(needed);
    }

    /** A query for exactly these rows, in MaxCompute's dialect. */
    String select(TableSchema table) {
        String condition =
                prefix.map(keys -> condition(table, List.of(keys))).orElseGet(() -> condition(table, dayKeys()));
        return selectAll(table.name()) + (condition.isEmpty() ? "" : "\nWHERE " + condition);
    }

    static String selectAll(TableName table) {
        Stream<String> parts = Stream.concat(
                Splitter.on('.').omitEmptyStrings().splitToStream(table.namespace()), Stream.of(table.name()));
        return "SELECT *\nFROM " + parts.map(SyntaxFormat::name).collect(joining("."));
    }

    static Partition leading(Partition partition, int keys) {
        Map<String, String> values = new LinkedHashMap<>();
        partition.values().entrySet().stream().limit(keys).forEach(key -> values.put(key.getKey(), key.getValue()));
        return new Partition(values);
    }

    /** Of each partition the one key that names the day, or all where they do so together. */
    private List<Partition> dayKeys() {
        return partitions.stream()
                .map(PartitionSize::partition)
                .map(partition -> PartitionDays.dayKey(partition)
                        .map(key -> new Partition(Maps.filterKeys(partition.values(), key::equals)))
                        .orElse(partition))
                .distinct()
                .toList();
    }

    private static String condition(TableSchema table, List<Partition> alternatives) {
        return alternatives.stream()
                .map(keys -> keys.values().entrySet().stream()
                        .map(key ->
                                SyntaxFormat.name(key.getKey()) + " = " + literal(table, key.getKey(), key.getValue()))
                        .collect(joining(" AND ")))
                .collect(joining("\n   OR "));
    }

    /** A number is not quoted, since it would then be compared as a DOUBLE, which cannot tell large ones apart. */
    private static String literal(TableSchema table, String key, String value) {
        return table.column(key).orElseThrow().type().isInteger() ? value : SyntaxFormat.string(value);
    }

    private static Optional<Partition> spelled(String text, PartitionSize size) {
        Partition partition = size.partition();
        if (!size.name().contains(text) || partition.values().isEmpty()) {
            return Optional.empty();
        }
        return IntStream.rangeClosed(1, partition.values().size())
                .mapToObj(keys -> leading(partition, keys))
                .filter(prefix ->
                        prefix.toString().equals(text) || partition.firstValue().equals(text))
                .findFirst();
    }

    private static Optional<PartitionChoice> beneath(Partition prefix, List<PartitionSize> all) {
        List<PartitionSize> found =
                all.stream().filter(size -> size.isBeneath(prefix)).toList();
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(new PartitionChoice(prefix.toString(), Optional.of(prefix), found));
    }
}
