package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The point in time from which a workspace sees the tables. The workspace asks it before each read, so it can show other
 * versions of partitions, hide some, or refuse the read by throwing.
 */
public interface Vantage {
    /** Sees the tables as they are. */
    Vantage PRESENT = new Vantage() {};

    /** Called before a result comes to depend on some partitions, present or absent. */
    default void beforeRead(WorkingTable table, PartitionFilter partitions) {}

    /** The partition whose first key is the value of {@code MAX_PT}. */
    default Optional<Partition> latestPartition(WorkingTable table) {
        return newestFirst(table).stream().findFirst();
    }

    /** The partitions that have rows, by descending first key. */
    static List<Partition> newestFirst(WorkingTable table) {
        return table.files(PartitionFilter.ALL).stream()
                .filter(file -> file.rows() > 0)
                .map(StoredFile::partition)
                .distinct()
                .sorted(Comparator.comparing(Partition::firstValue).reversed())
                .toList();
    }
}
