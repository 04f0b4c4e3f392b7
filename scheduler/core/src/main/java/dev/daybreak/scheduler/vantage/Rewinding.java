package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Iterables;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Follows how a script uses each table (only reading it, updating it from its own rows, deleting or appending), and has
 * {@link Versions} show the version that this use needs. It remembers which partitions were computed from their own
 * earlier rows, since a rerun of such a write must start from the version before it.
 */
final class Rewinding {
    private final Standpoint self;
    private final Versions versions;
    private final Map<TableName, PartitionFilter> updated = new HashMap<>();
    private final Set<TableName> deletedFrom = new HashSet<>();
    private final Set<TableName> shownWhole = new HashSet<>();

    Rewinding(Standpoint self, Versions versions) {
        this.self = self;
        this.versions = versions;
    }

    /** Shows an input as it was on this date if a later run has dropped it and built it again with other columns. */
    void showOldColumns(Revisions tables, TableName input) {
        if (self.mayLosePartitions(input)) {
            tables.table(input).flatMap(versions::withOtherColumns).ifPresent(version -> {
                tables.showInstead(version);
                shownWhole.add(input);
            });
        }
    }

    /** For a table that the script does not write from here on. */
    void read(WorkingTable table, PartitionFilter partitions, PartitionFilter asked) {
        if (!shownWhole.contains(table.schema().name())) {
            amend(table, table.appendedPartitions());
            versions.forReading(table, partitions, asked);
            noteRewound(table, table.appendedPartitions());
        }
    }

    /** For a table that the script has yet to write. */
    void update(WorkingTable table, PartitionFilter partitions, PartitionFilter asked) {
        updated.merge(table.schema().name(), partitions, PartitionFilter::or);
        versions.forUpdating(table, partitions, asked);
    }

    void delete(Deletion deletion, WorkingTable table, PartitionFilter partitions) {
        if (deletion == Deletion.OF_SHARED_ROWS) {
            update(table, partitions, partitions);
        } else if (deletion == Deletion.OF_OWN_ROWS) {
            deletedFrom.add(table.schema().name());
            amend(table, table.partitions(partitions));
        }
    }

    /**
     * Puts what the script has added onto the right version, and undoes what the instance's last publish did to
     * partitions that this run has left alone.
     */
    void finish(WorkingTable table, List<TableWrite> earlierWrites, BooleanSupplier ranWithParams) {
        List<Partition> undone = earlierWrites.stream()
                .filter(write -> write.table().equals(table.schema().name())
                        && write.change().isPresent())
                .flatMap(write -> write.partitions().stream()
                        .filter(partition -> partition.values().size()
                                        == table.schema().partitionColumns().size()
                                && !table.isCleared(partition))
                        .filter(partition -> write.kind() == TableWrite.Kind.UPDATE
                                || (isLeftOver(table, partition, write) && !ranWithParams.getAsBoolean())))
                .toList();
        amend(
                table,
                Stream.concat(undone.stream(), table.appendedPartitions().stream())
                        .distinct()
                        .toList());
        for (Partition partition : Iterables.filter(undone, table::showsOtherVersion)) {
            if (table.schema().isPartitioned()
                    && table.files(PartitionFilter.of(partition)).isEmpty()) {
                table.drop(partition);
            } else {
                table.touch(partition);
            }
        }
    }

    /** The partitions that were read before they were written, by the names of their tables. */
    Map<String, PartitionFilter> updated() {
        return updated.entrySet().stream().collect(toMap(read -> read.getKey().toString(), Map.Entry::getValue));
    }

    Set<TableName> deletedFrom() {
        return deletedFrom;
    }

    /**
     * Whether the instance's last run filled a dynamic partition for which this run has no rows, so that the old rows
     * must go. That does not apply to a manual task, or to a run with parameters, which are meant to fill other
     * partitions each time.
     */
    private boolean isLeftOver(WorkingTable table, Partition partition, TableWrite write) {
        return write.kind() == TableWrite.Kind.REPLACE
                && table.schema().isPartitioned()
                && !self.task().schedule().isManual()
                && self.params().isEmpty()
                && self.plannedWrites(self.key(), write.table()).matches(partition)
                && table.storedFiles(PartitionFilter.of(partition))
                        .anyMatch(file -> file.change().equals(write.change()));
    }

    private void amend(WorkingTable table, List<Partition> partitions) {
        if (!partitions.isEmpty() && !table.isNew()) {
            versions.forAmending(table, partitions);
            noteRewound(table, partitions);
        }
    }

    private void noteRewound(WorkingTable table, List<Partition> partitions) {
        List<Partition> rewound =
                partitions.stream().filter(table::showsOtherVersion).toList();
        if (!rewound.isEmpty()) {
            updated.merge(table.schema().name(), PartitionFilter.of(rewound), PartitionFilter::or);
        }
    }
}
