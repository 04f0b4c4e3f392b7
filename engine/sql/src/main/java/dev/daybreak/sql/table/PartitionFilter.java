package dev.daybreak.sql.table;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Describes a set of one table's partitions, whether or not they exist. A partition is in the set if it meets all the
 * conditions of at least one alternative, so the filter is an OR of ANDs. It may include more partitions than the SQL
 * that it came from, but never fewer.
 */
public record PartitionFilter(List<Alternative> alternatives) {
    public static final PartitionFilter ALL = new PartitionFilter(List.of(new Alternative(List.of())));
    public static final PartitionFilter NONE = new PartitionFilter(List.of());

    /** Past this, {@link #and} keeps one side only, so that nested IN lists cannot multiply without bound. */
    private static final int MOST_ALTERNATIVES = 10_000;

    public record Condition(String column, ValueRange range) {}

    public record Alternative(List<Condition> conditions) {
        public Alternative {
            conditions = List.copyOf(conditions);
        }

        private boolean matches(Partition partition) {
            return conditions.stream().allMatch(condition -> {
                String value = partition.values().get(condition.column());
                return value == null || condition.range().mayContain(value);
            });
        }

        private boolean overlaps(Alternative other) {
            for (Condition mine : conditions) {
                for (Condition theirs : other.conditions) {
                    if (mine.column().equals(theirs.column()) && !mine.range().mayIntersect(theirs.range())) {
                        return false;
                    }
                }
            }
            return true;
        }

        /** The one text that a column must have. A number does not count, since 1 and 01 are equal as numbers. */
        Optional<String> textOf(String column) {
            return conditions.stream()
                    .filter(condition -> condition.column().equals(column)
                            && !condition.range().numeric())
                    .flatMap(condition -> condition.range().singleValue().stream())
                    .findFirst();
        }

        private Alternative and(Alternative other) {
            return new Alternative(distinct(conditions, other.conditions));
        }
    }

    public PartitionFilter {
        alternatives = Alternatives.of(alternatives);
    }

    public static PartitionFilter where(String column, ValueRange range) {
        return new PartitionFilter(List.of(new Alternative(List.of(new Condition(column, range)))));
    }

    /** The partition, and all beneath it if it names only the leading columns. */
    public static PartitionFilter of(Partition partition) {
        return new PartitionFilter(List.of(new Alternative(partition.values().entrySet().stream()
                .map(entry -> new Condition(entry.getKey(), ValueRange.exactly(entry.getValue(), false)))
                .toList())));
    }

    /** Exactly these partitions. */
    public static PartitionFilter of(Collection<Partition> partitions) {
        return new PartitionFilter(partitions.stream()
                .flatMap(partition -> of(partition).alternatives().stream())
                .toList());
    }

    /** The reverse of {@link #of(Collection)}: the value that each alternative fixes for each column. */
    public List<Partition> partitions() {
        return alternatives.stream()
                .map(alternative -> {
                    Map<String, String> values = new LinkedHashMap<>();
                    alternative
                            .conditions()
                            .forEach(condition -> condition
                                    .range()
                                    .singleValue()
                                    .ifPresent(value -> values.put(condition.column(), value)));
                    return new Partition(values);
                })
                .toList();
    }

    /** The partition of a table with these keys, if the filter names exactly one, as {@link #of(Partition)} does. */
    public Optional<Partition> onlyPartition(List<String> keys) {
        if (alternatives.size() != 1 || alternatives.get(0).conditions().size() != keys.size()) {
            return Optional.empty();
        }
        Map<String, String> values = new LinkedHashMap<>();
        keys.forEach(key -> alternatives.get(0).textOf(key).ifPresent(value -> values.put(key, value)));
        return values.size() == keys.size() ? Optional.of(new Partition(values)) : Optional.empty();
    }

    /**
     * The values that a map has for the matching partitions. One that is named exactly is looked up, not searched for.
     *
     * @param keys those of the table that the partitions belong to
     */
    public <T> Stream<T> valuesIn(Map<Partition, T> byPartition, List<String> keys) {
        return onlyPartition(keys)
                .map(only -> Stream.ofNullable(byPartition.get(only)))
                .orElseGet(() -> byPartition.entrySet().stream()
                        .filter(entry -> matches(entry.getKey()))
                        .map(Map.Entry::getValue));
    }

    /** Like {@link #or}, in a time that grows only in proportion to the number of filters. */
    public static PartitionFilter anyOf(Stream<PartitionFilter> filters) {
        var union = new PartitionFilter(filters.flatMap(filter -> filter.alternatives.stream())
                .distinct()
                .toList());
        return union.coversAll() ? ALL : union;
    }

    public PartitionFilter or(PartitionFilter other) {
        return anyOf(Stream.of(this, other));
    }

    public PartitionFilter and(PartitionFilter other) {
        if ((long) alternatives.size() * other.alternatives.size() > MOST_ALTERNATIVES) {
            return this;
        }
        return new PartitionFilter(alternatives.stream()
                .flatMap(mine ->
                        other.alternatives.stream().filter(mine::overlaps).map(mine::and))
                .toList());
    }

    public boolean coversAll() {
        return alternatives.stream()
                .anyMatch(alternative -> alternative.conditions().isEmpty());
    }

    public boolean matches(Partition partition) {
        return Alternatives.of(alternatives)
                .anyMatch(
                        column -> Optional.ofNullable(partition.values().get(column)),
                        alternative -> alternative.matches(partition));
    }

    /** The alternatives that put a lower end on a column. The others ask only for whatever there is. */
    public PartitionFilter boundedBelow(String column) {
        return new PartitionFilter(alternatives.stream()
                .filter(alternative -> alternative.conditions().stream()
                        .anyMatch(condition -> condition.column().equals(column)
                                && condition.range().low() != null))
                .toList());
    }

    /** Whether the partition is wanted by a range with a lower end on its first key, so that it would be missed. */
    public boolean asksFor(Partition partition) {
        return partition.values().keySet().stream()
                .limit(1)
                .anyMatch(key -> boundedBelow(key).matches(partition));
    }

    /** False only if no partition can be in both. */
    public boolean overlaps(PartitionFilter other) {
        if (alternatives.size() > other.alternatives.size()) {
            return other.overlaps(this);
        }
        Alternatives many = Alternatives.of(other.alternatives);
        return alternatives.stream().anyMatch(mine -> many.anyMatch(mine::textOf, mine::overlaps));
    }

    private static <T> List<T> distinct(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
