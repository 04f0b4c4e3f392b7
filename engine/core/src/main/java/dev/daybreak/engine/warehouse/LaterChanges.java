package dev.daybreak.engine.warehouse;

import static java.util.Comparator.comparing;

import com.google.common.collect.Lists;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells what has become of writes, for many tables in a fixed number of queries. */
public record LaterChanges(Warehouse warehouse) {

    /** What one commit wrote. {@link Partition#WHOLE_TABLE} stands for all partitions. */
    public record Write(TableName table, long commit, Set<Partition> partitions) {
        private Partition greatest() {
            return partitions.stream().max(comparing(Partition::toString)).orElse(Partition.WHOLE_TABLE);
        }
    }

    /**
     * @param writtenAt when the greatest of its partitions was last written; empty if that was dropped or has expired
     * @param changedBy the last commit of a stranger that changed some of its partitions
     */
    public record Fate(Optional<Instant> writtenAt, Optional<LogEntry> changedBy) {}

    public record Written(Partition partition, Instant at) {}

    /** @param authors those who are no strangers to the tables */
    public Map<Write, Fate> of(List<Write> writes, Set<String> authors) {
        return Jdbc.with(warehouse.database(), jdbc -> {
            List<TableName> tables = Lists.transform(writes, Write::table);
            List<Optional<Instant>> times =
                    new PartitionAges(jdbc).presentSince(tables, Lists.transform(writes, Write::greatest));
            List<LogEntry> later =
                    new CommitLog(jdbc).byOthersSince(tables, Lists.transform(writes, Write::commit), authors);
            Map<Write, Fate> fates = new HashMap<>();
            for (int i = 0; i < writes.size(); i++) {
                fates.put(writes.get(i), new Fate(times.get(i), lastChange(writes.get(i), later)));
            }
            return fates;
        });
    }

    /** The partition of each table that was written last, by anybody. A table that has none is absent. */
    public Map<TableName, Written> lastWritten(List<TableName> tables) {
        return Jdbc.with(warehouse.database(), jdbc -> new PartitionAges(jdbc).lastWritten(tables));
    }

    private static Optional<LogEntry> lastChange(Write write, List<LogEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.name().equals(write.table()) && entry.commit() > write.commit())
                .filter(entry -> entry.written().overlaps(PartitionFilter.of(write.partitions())))
                .max(comparing(LogEntry::commit));
    }
}
