package dev.daybreak.scheduler.vantage;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import dev.daybreak.engine.warehouse.LogEntry;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.WorkspaceOptions;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.request.Request;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;

/**
 * Protects changes made by hand from a rerun. A rerun that updates a table starts from the version before its date,
 * which lacks whatever a person has changed since. Such a run is refused, unless {@code --drop-edits} permits the loss.
 */
final class HandEdits {
    private final Standpoint self;

    /** The commit to which each partition was set back. */
    private final Table<TableName, Partition, Long> setBack = HashBasedTable.create();

    HandEdits(Standpoint self) {
        this.self = self;
    }

    void noteSetBack(TableName table, Partition partition, PartitionHistory history) {
        history.lastCommitKept().ifPresent(commit -> setBack.put(table, partition, commit));
    }

    /** Call it after the script, when it is known which partitions are written. */
    void refuseLosing(WorkingTable table) {
        TableName name = table.schema().name();
        Map<Partition, Long> written =
                Maps.filterKeys(setBack.row(name), partition -> table.isNew() || table.isWritten(partition));
        if (written.isEmpty() || self.has(Request.Flag.DROP_EDITS)) {
            return;
        }
        for (LogEntry entry : self.warehouse().log(name)) {
            written.forEach((partition, commit) -> {
                if (entry.author().equals(WorkspaceOptions.BY_HAND)
                        && entry.commit() > commit
                        && entry.written().matches(partition)) {
                    throw Refusal.of(
                                    Standpoint.name(name, partition) + " was changed by hand in commit "
                                            + entry.commit()
                                            + ", and this date starts from the version before, so that change would be lost",
                                    List.of(self.remedies()
                                            .with("Compute it without the change", Request.Flag.DROP_EDITS)))
                            .thrown();
                }
            });
        }
    }
}
