package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;

/**
 * What one commit did to one name.
 *
 * @param previous the name's catalog entry before; empty if it had none
 * @param restorable whether the files of {@code previous} are still kept
 * @param expiry whether LIFECYCLE made the change
 * @param written the partitions whose rows changed
 */
public record LogEntry(
        long commit,
        TableName name,
        ObjectKind kind,
        Optional<String> previous,
        boolean restorable,
        UUID change,
        Instant committedAt,
        String author,
        Optional<LocalDate> bizdate,
        boolean expiry,
        PartitionFilter written,
        String summary) {

    public boolean canBeUndone() {
        return restorable && changedRows();
    }

    /** Whether this came later, and changed some of the same partitions. */
    public boolean buildsOn(LogEntry other) {
        return commit > other.commit && written.overlaps(other.written);
    }

    LogEntry ofWholeTable() {
        return new LogEntry(
                commit,
                name,
                kind,
                previous,
                restorable,
                change,
                committedAt,
                author,
                bizdate,
                expiry,
                PartitionFilter.ALL,
                summary);
    }

    boolean changedRows() {
        return !written.equals(PartitionFilter.NONE);
    }
}
