package dev.daybreak.scheduler.vantage;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Keeps a rerun from adding its rows twice, by first taking back those that the same instance added before. */
final class EarlierAppends {
    private final Standpoint self;
    private final Revisions revisions;

    /**
     * The partitions that still hold the instance's earlier rows, mixed with others so that they cannot be taken back.
     */
    private final SetMultimap<TableName, Partition> lost = HashMultimap.create();

    EarlierAppends(Standpoint self, Revisions revisions) {
        this.self = self;
        this.revisions = revisions;
    }

    void takeBack(TableWrite earlier) {
        revisions.table(earlier.table()).ifPresent(table -> {
            for (Partition partition : earlier.partitions()) {
                boolean found = earlier.change()
                        .filter(change -> revisions.takeBack(table, partition, change))
                        .isPresent();
                // Rows that are not found are gone, unless the partition was since computed from itself.
                if (!found
                        && table.storedFiles(PartitionFilter.of(partition))
                                .anyMatch(file -> file.rows() > 0
                                        && (earlier.change().isEmpty()
                                                || file.making() == StoredFile.Making.REWRITTEN))) {
                    lost.put(earlier.table(), partition);
                }
            }
        });
    }

    /**
     * Refuses the run if it appends to a partition from which its earlier rows could not be taken back. Call it after
     * the script. A script that deletes its earlier rows by itself has rewritten the partition, and so passes.
     *
     * @param forgotten whether the instance may have run so long ago that its record has been removed
     */
    void refuseDoubling(WorkingTable table, BooleanSupplier forgotten) {
        TableName name = table.schema().name();
        if (self.has(Request.Flag.APPEND_AGAIN)) {
            return;
        }
        for (Partition partition : table.appendedPartitions()) {
            boolean unknown = lost.containsEntry(name, partition)
                    || (table.storedFiles(PartitionFilter.of(partition)).anyMatch(file -> file.rows() > 0)
                            && forgotten.getAsBoolean());
            if (unknown && !table.showsOtherVersion(partition)) {
                throw Refusal.of(
                                "the rows that it added to " + Standpoint.name(name, partition)
                                        + " before cannot be told from the others, so a rerun would double them",
                                List.of(self.remedies()
                                        .with(
                                                "Add them again, once you have deleted the old ones or want both",
                                                Request.Flag.APPEND_AGAIN)))
                        .thrown();
            }
        }
    }
}
