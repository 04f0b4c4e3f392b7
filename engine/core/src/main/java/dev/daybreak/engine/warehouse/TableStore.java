package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Background;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Where transactions find their tables: the {@link Warehouse}, or a {@link Branch} that is never published. */
public interface TableStore {
    Path root();

    Clock clock();

    Transaction begin();

    /**
     * Begins to write the metadata that a transaction will need if it is finished and published as it now stands. That
     * only saves time, and whatever goes wrong is met again on publishing.
     */
    default Background<?> writeAhead(Transaction transaction, Optional<LocalDate> bizdate) {
        return Background.done(false);
    }

    /**
     * The partitions that LIFECYCLE has removed and a reader asks for. A filter without a lower end asks for whatever
     * is left, and so misses nothing.
     */
    List<ExpiredPartition> expired(TableName table, PartitionFilter asked);

    /** When a partition's rows were last written. */
    Optional<Instant> writtenAt(TableName table, Partition partition);

    /** A version that a commit built or replaced; empty once it is past the retention time. */
    Optional<StoredTable> version(TableName table, String location);

    /** What commits have done to a name within the retention time, oldest first. */
    List<LogEntry> log(TableName name);
}
