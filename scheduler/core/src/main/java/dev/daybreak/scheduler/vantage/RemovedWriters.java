package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.instance.InstanceRecord;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.query.RecordQueries;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Finds the holes that tasks have left in a table before they were removed. Their scripts are gone, so what a failed or
 * blocked instance owes is worked out from what its task last wrote.
 */
record RemovedWriters(Standpoint reader, WorkingTable table, PartitionFilter read) {
    List<Debt> debts() {
        TableName template = reader.bound().template(table.schema().name());
        RecordQueries records = reader.queries().records();
        return records.scheduledWriters(template).stream()
                .filter(task -> reader.project().find(task).isEmpty())
                .flatMap(task -> records.failedOrBlocked(task).stream())
                .filter(InstanceRecord::owes)
                .filter(found -> reader.follows(found.key()) && isMissed(found.key()))
                .map(found -> new Debt(found.key(), Optional.of(found.state())))
                .toList();
    }

    private boolean isMissed(InstanceKey key) {
        TableName name = table.schema().name();
        if (reader.hasDateInName(name)) {
            return key.bizdate().equals(reader.key().bizdate());
        }
        if (PartitionDays.earliest(read).isEmpty()
                && reader.queries().records().span(key.task()).isStray(key, reader.key())) {
            return false;
        }
        Optional<TableWrite> last = reader.queries().writes().lastOf(key.task(), name);
        Optional<PartitionFilter> day = table.schema().isPartitioned() ? OwnDay.of(key, last, read) : Optional.empty();
        PartitionFilter owed = day.map(read::and).orElse(read);
        if (owed.equals(PartitionFilter.NONE)) {
            return false;
        }
        boolean othersMakeUpForIt = day.isPresent()
                ? key.slot().equals(InstanceKey.WHOLE_DAY)
                : last.stream().allMatch(write -> write.kind() == TableWrite.Kind.REPLACE);
        return !othersMakeUpForIt || table.storedFiles(owed).noneMatch(file -> makesUpFor(key.bizdate(), file));
    }

    private static boolean makesUpFor(LocalDate date, StoredFile file) {
        return file.isByHand()
                || file.bizdate().filter(written -> !written.isBefore(date)).isPresent();
    }
}
