package dev.daybreak.sql.table;

import java.util.HashMap;
import java.util.Map;

/** The partitions that some work reads and writes. */
public record Footprint(Map<TableName, PartitionFilter> reads, Map<TableName, PartitionFilter> writes) {
    public static final Footprint NOTHING = new Footprint(Map.of(), Map.of());

    public Footprint {
        reads = Map.copyOf(reads);
        writes = Map.copyOf(writes);
    }

    public static Footprint reading(TableName table, PartitionFilter partitions) {
        return new Footprint(Map.of(table, partitions), Map.of());
    }

    public static Footprint writing(TableName table, PartitionFilter partitions) {
        return new Footprint(Map.of(), Map.of(table, partitions));
    }

    public Footprint plus(Footprint other) {
        return new Footprint(union(reads, other.reads), union(writes, other.writes));
    }

    /** Whether the result could depend on which of the two runs first. */
    public boolean conflictsWith(Footprint other) {
        return overlap(writes, other.writes) || readsWritesOf(other) || other.readsWritesOf(this);
    }

    public boolean readsWritesOf(Footprint other) {
        return overlap(reads, other.writes);
    }

    private static boolean overlap(Map<TableName, PartitionFilter> some, Map<TableName, PartitionFilter> others) {
        for (Map.Entry<TableName, PartitionFilter> entry : some.entrySet()) {
            if (entry.getValue().overlaps(others.getOrDefault(entry.getKey(), PartitionFilter.NONE))) {
                return true;
            }
        }
        return false;
    }

    private static Map<TableName, PartitionFilter> union(
            Map<TableName, PartitionFilter> some, Map<TableName, PartitionFilter> others) {
        Map<TableName, PartitionFilter> all = new HashMap<>(some);
        others.forEach((table, partitions) -> all.merge(table, partitions, PartitionFilter::or));
        return all;
    }
}
