package dev.daybreak.scheduler.vantage;

import com.google.common.base.Suppliers;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides whether an instance that has not published leaves a hole in one particular read. It does not if the read asks
 * only for other partitions, for example, or if somebody has filled that day's partition by hand.
 */
final class OwedData {
    private final Standpoint reader;
    private final Debtor writer;
    private final WorkingTable table;
    private final TableName name;
    private final PartitionFilter read;
    private final boolean bounded;
    private final Supplier<Optional<TableWrite>> lastWrite;

    /** @param bounded whether the read names the first day that it wants */
    OwedData(Standpoint reader, Debtor writer, WorkingTable table, PartitionFilter read, boolean bounded) {
        this.bounded = bounded;
        this.reader = reader;
        this.writer = writer;
        this.table = table;
        this.name = table.schema().name();
        this.read = read;
        this.lastWrite = Suppliers.memoize(
                () -> reader.queries().writes().lastOf(writer.task().name(), name));
    }

    boolean isMissed(Debt debt) {
        InstanceKey key = debt.key();
        PartitionFilter planned = reader.plannedWrites(key, name);
        boolean dynamic = table.schema().isPartitioned()
                && planned.partitions().stream()
                        .allMatch(named -> PartitionDays.of(named).isEmpty());
        if (dynamic && isBehindOnSameDate(key, planned.and(read))) {
            return true;
        }
        Optional<PartitionFilter> day = dynamic ? OwnDay.of(key, lastWrite.get(), read) : Optional.empty();
        if (day.isEmpty()) {
            return isMissed(debt, planned, planned.and(read), dynamic);
        }
        // Besides its own day, a run may write a partition that all runs share, such as the one with the still valid
        // rows of a zipper table (a slowly changing dimension).
        List<Partition> shared = lastWrite.get().stream()
                .flatMap(write -> write.partitions().stream())
                .filter(partition -> PartitionDays.of(partition).isEmpty())
                .toList();
        return isMissed(debt, planned, planned.and(day.get()).and(read), true)
                || isMissed(debt, planned, PartitionFilter.of(shared).and(read), true);
    }

    /** @param owed the part of the planned partitions that is the instance's own, and that the reader asks for */
    private boolean isMissed(Debt debt, PartitionFilter planned, PartitionFilter owed, boolean dynamic) {
        InstanceKey key = debt.key();
        if (owed.equals(PartitionFilter.NONE)) {
            return false;
        }
        List<StoredFile> files = table.storedFiles(owed).toList();
        if (files.isEmpty()
                && (table.schema().isPartitioned()
                        || table.isNew()
                        || lastWrite.get().isEmpty())) {
            return bounded || countsWithoutLowerBound(debt);
        }
        Partition sample =
                files.isEmpty() ? Partition.WHOLE_TABLE : files.get(0).partition();
        if (PartitionDays.of(sample).isPresent() && files.stream().anyMatch(StoredFile::isByHand)) {
            return false;
        }
        boolean sharesTheDay = dynamic
                && PartitionDays.of(sample).isPresent()
                && writer.task().occurrences(key.bizdate()).size() > 1;
        if (sharesTheDay
                || reader.dating().accumulates(writer.task(), reader.bound().template(name))) {
            // The rows that are there come from other runs, and do not make up for this one.
            return !debt.neverRan() || !writer.span().isBeforeFirst(key.bizdate());
        }
        return reader.isDated(name)
                && reader.isOverwrittenInPlace(key, name, sample)
                && isLastToWrite(key, planned)
                && !isEdgeCut(key);
    }

    /**
     * Whether a parent of the same date has not published, and all the files that are read come from earlier dates.
     * Nothing tells which dynamic partitions that parent would write, so they may well be these.
     */
    private boolean isBehindOnSameDate(InstanceKey key, PartitionFilter read) {
        List<StoredFile> files = table.storedFiles(read).toList();
        return writer.isParentOnSameDate(key)
                && !writer.span().isBeforeFirst(key.bizdate())
                && !files.isEmpty()
                && files.stream()
                        .allMatch(file ->
                                file.bizdate().filter(key.bizdate()::isAfter).isPresent());
    }

    /**
     * A read without a lower bound asks only for what there is, so another date's partition that never ran is no hole
     * in it.
     */
    private boolean countsWithoutLowerBound(Debt debt) {
        return !debt.neverRan()
                || writer.isParentOnSameDate(debt.key())
                || !table.schema().isPartitioned();
    }

    /** The reader has said that it does not wait for the same date's run, and so takes the version before. */
    private boolean isEdgeCut(InstanceKey key) {
        return key.bizdate().equals(reader.key().bizdate())
                && !key.task().equals(reader.key().task())
                && !writer.isParentOnSameDate(key);
    }

    private boolean isLastToWrite(InstanceKey key, PartitionFilter planned) {
        return writer.isLastDue(key)
                || writer.task()
                        .schedule()
                        .next(key)
                        .filter(next -> reader.plannedWrites(next, name).overlaps(planned))
                        .isEmpty();
    }
}
