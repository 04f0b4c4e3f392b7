package dev.daybreak.engine.warehouse;

import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells what has happened to partitions since a commit wrote them: whether they still exist, and who else has changed
 * them. It answers for many tables at once, in a fixed number of queries.
 */
public record LaterChanges(Warehouse warehouse) {

    /** Some of what one commit wrote. {@link Partition#WHOLE_TABLE} stands for all partitions. */
    public record Write(TableName table, long commit, String author, Set<Partition> partitions) {}

    /**
     * @param writtenAt when any of its partitions was last written; empty if one of them was dropped or has expired
     * @param changes the later commits of other authors that changed some of its partitions, oldest first
     * @param logged whether the log still reaches back to the write, so that {@code changes} lacks nothing
     */
    public record Fate(Optional<Instant> writtenAt, List<LogEntry> changes, boolean logged) {}

    public record Written(Partition partition, Instant at) {}

    public Map<Write, Fate> of(List<Write> writes) {
        return Jdbc.with(warehouse.database(), jdbc -> {
            List<TableName> tables = new ArrayList<>();
            List<Partition> partitions = new ArrayList<>();
            for (Write write : writes) {
                tables.addAll(Collections.nCopies(write.partitions().size(), write.table()));
                partitions.addAll(write.partitions());
            }
            Iterator<Optional<Instant>> times =
                    new PartitionAges(jdbc).presentSince(tables, partitions).iterator();
            ListMultimap<TableName, LogEntry> log = Multimaps.index(new CommitLog(jdbc).from(writes), LogEntry::name);
            Map<Write, Fate> fates = new HashMap<>();
            for (Write write : writes) {
                List<Optional<Instant>> own = Lists.newArrayList(
                        Iterators.limit(times, write.partitions().size()));
                fates.put(write, fate(write, own, log.get(write.table())));
            }
            return fates;
        });
    }

    /** The partition of each table that was written last, by anybody. A table that has none is absent. */
    public Map<TableName, Written> lastWritten(List<TableName> tables) {
        return Jdbc.with(warehouse.database(), jdbc -> new PartitionAges(jdbc).lastWritten(tables));
    }

    private static Fate fate(Write write, List<Optional<Instant>> times, List<LogEntry> log) {
        PartitionFilter partitions = PartitionFilter.of(write.partitions());
        return new Fate(
                times.stream().allMatch(Optional::isPresent)
                        ? times.stream().flatMap(Optional::stream).max(Comparator.naturalOrder())
                        : Optional.empty(),
                log.stream()
                        .filter(entry -> entry.commit() > write.commit()
                                && !entry.author().equals(write.author()))
                        .filter(entry -> entry.written().overlaps(partitions))
                        .toList(),
                log.stream().anyMatch(entry -> entry.commit() == write.commit()));
    }
}
