package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.PartitionFilter;
import java.util.stream.Stream;

/** One version of a table. */
public interface StoredTable {
    TableDefinition definition();

    Stream<StoredFile> files(PartitionFilter partitions);
}
