package dev.daybreak.sql.table;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** One partition: each partition column's value as text, in the table's order of columns. */
public record Partition(Map<String, String> values) {
    /** The only partition of an unpartitioned table. */
    public static final Partition WHOLE_TABLE = new Partition(Map.of());

    public Partition {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** The value of the first key, of a partitioned table. */
    public String firstValue() {
        return values.values().iterator().next();
    }

    /** As {@code SHOW PARTITIONS} prints it: {@code ds=20221001/venture=SG}. */
    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(joining("/"));
    }
}
