package dev.daybreak.sql.table;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

        private Alternative and(Alternative other) {
            return new Alternative(distinct(conditions, other.conditions));
        }
    }

    public PartitionFilter {
        alternatives = List.copyOf(alternatives);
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

    public PartitionFilter or(PartitionFilter other) {
        return coversAll() || other.coversAll() ? ALL : new PartitionFilter(distinct(alternatives, other.alternatives));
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
        return alternatives.stream().anyMatch(alternative -> alternative.matches(partition));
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
        for (Alternative mine : alternatives) {
            for (Alternative theirs : other.alternatives) {
                if (mine.overlaps(theirs)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static <T> List<T> distinct(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
