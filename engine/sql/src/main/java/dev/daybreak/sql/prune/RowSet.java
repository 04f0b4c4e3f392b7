package dev.daybreak.sql.prune;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.PartitionFilter.Alternative;
import dev.daybreak.sql.table.PartitionFilter.Condition;
import dev.daybreak.sql.table.ValueRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set of rows, described by the ranges in which their fields lie. It is held as a {@link PartitionFilter} with the
 * fields' ids in the place of column names, to reuse that class's AND and OR.
 */
record RowSet(PartitionFilter filter) {
    static final RowSet ALL = new RowSet(PartitionFilter.ALL);
    static final RowSet NONE = new RowSet(PartitionFilter.NONE);

    /** Stands for a condition that only the engine can evaluate. It excludes nothing, not even NULL. */
    static final ValueRange UNKNOWN = new ValueRange(null, false, null, false, false);

    static RowSet where(Field field, ValueRange range) {
        return new RowSet(PartitionFilter.where(key(field), range));
    }

    /** @param fields stand for the partitions' keys */
    static RowSet of(List<Partition> partitions, Map<String, Field> fields) {
        return new RowSet(rewritten(
                PartitionFilter.of(partitions),
                condition -> Stream.of(new Condition(
                        key(Objects.requireNonNull(fields.get(condition.column()))), condition.range()))));
    }

    static RowSet anyOf(List<RowSet> sets) {
        return new RowSet(union(sets.stream().flatMap(rows -> rows.filter.alternatives().stream())));
    }

    static PartitionFilter withoutUnknowns(PartitionFilter filter) {
        return rewritten(
                filter,
                condition -> Stream.of(condition).filter(kept -> !kept.range().equals(UNKNOWN)));
    }

    RowSet and(RowSet other) {
        if (filter.coversAll() || other.filter.coversAll()) {
            return filter.coversAll() ? other : this;
        }
        return new RowSet(filter.and(other.filter));
    }

    /** What these rows say about some fields alone. */
    RowSet on(List<Field> fields) {
        return renamed(fields, fields);
    }

    /** Moves the conditions from some fields to others, place by place, and drops the rest. */
    RowSet renamed(List<Field> from, List<Field> to) {
        if (filter.coversAll()) {
            return ALL;
        }
        return renamed(IntStream.range(0, from.size())
                .mapToObj(at -> new Link(from.get(at), to.get(at)))
                .toList());
    }

    RowSet renamed(List<Link> links) {
        return filter.coversAll() ? ALL : new RowSet(moved(links, RowSet::key));
    }

    PartitionFilter partitions(List<Field> keys) {
        return moved(keys.stream().map(key -> new Link(key, key)).toList(), Field::name);
    }

    /** Where two fields are equal, what holds for one holds for the other. */
    RowSet equating(Field one, Field other) {
        Map<String, String> twins = new HashMap<>(Map.of(key(one), key(other)));
        twins.put(key(other), key(one));
        return new RowSet(rewritten(filter, condition -> {
            String twin = twins.get(condition.column());
            return twin == null ? Stream.of(condition) : Stream.of(condition, new Condition(twin, condition.range()));
        }));
    }

    private PartitionFilter moved(List<Link> links, Function<Field, String> column) {
        Map<String, List<Link>> bySource = links.stream().collect(groupingBy(link -> key(link.from())));
        return rewritten(
                filter,
                condition -> bySource.getOrDefault(condition.column(), List.of()).stream()
                        .map(link -> new Condition(column.apply(link.to()), condition.range())));
    }

    private static PartitionFilter rewritten(PartitionFilter filter, Function<Condition, Stream<Condition>> rule) {
        return union(filter.alternatives().stream()
                .map(alternative -> new Alternative(alternative.conditions().stream()
                        .flatMap(rule)
                        .distinct()
                        .toList())));
    }

    private static PartitionFilter union(Stream<Alternative> alternatives) {
        PartitionFilter union = new PartitionFilter(alternatives.distinct().toList());
        return union.coversAll() ? PartitionFilter.ALL : union;
    }

    private static String key(Field field) {
        return Integer.toString(field.id());
    }
}
