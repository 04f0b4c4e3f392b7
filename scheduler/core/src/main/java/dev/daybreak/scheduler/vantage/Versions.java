package dev.daybreak.scheduler.vantage;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Comparators;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Revisions;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.decision.PartitionHistory.Version;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.scheduler.instance.Remedy;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Shows an instance the version of each partition that its daily run would have found. For example, a parent may
 * overwrite one unpartitioned table with each day's rows. A rerun of its child for 1 October then reads that table as 1
 * October left it, and is refused if that version is no longer kept.
 */
final class Versions {
    private final Standpoint self;
    private final Histories histories;
    private final Consumer<InstanceKey> staleInputs;
    private final Revisions revisions;
    private final HandEdits handEdits;
    private final Map<String, Optional<StoredTable>> opened = new HashMap<>();

    /** @param staleInputs is told of each stale later instance whose rows are read as they are */
    Versions(
            Standpoint self,
            Histories histories,
            Revisions revisions,
            HandEdits handEdits,
            Consumer<InstanceKey> staleInputs) {
        this.revisions = revisions;
        this.handEdits = handEdits;
        this.staleInputs = staleInputs;
        this.self = self;
        this.histories = histories;
    }

    /** For a table that the script only reads, or has finished writing. */
    void forReading(WorkingTable table, PartitionFilter read, PartitionFilter asked) {
        contested(table, read, (partition, history) -> {
            Optional<TableWrite> predecessor = history.predecessor();
            boolean handedOver = predecessor
                    .filter(write -> write.isAside(partition) && write.inRequest())
                    .isPresent();
            if (isNotYetThere(table, partition, asked, history)) {
                table.showInstead(partition, List.of());
            } else if (isOverwrittenSince(table, partition, history)
                    && !(predecessor.isEmpty() && self.seesLaterPartitions())) {
                show(
                        table,
                        partition,
                        history,
                        predecessor
                                .<Version>map(write -> new Version.Stored(write.after()))
                                .orElseGet(history::start));
            } else if (handedOver) {
                files(
                                table,
                                partition,
                                new Version.Stored(predecessor.orElseThrow().after()))
                        .ifPresent(files -> table.showInstead(partition, files));
            } else if (PartitionDays.of(partition).isPresent() && !self.seesLaterPartitions()) {
                hideLaterHours(table, partition, history);
            }
            if (!table.showsOtherVersion(partition)) {
                history.later().stream()
                        .filter(write -> write.replacesRows() && !write.isAside(partition))
                        .max(Comparator.comparingLong(TableWrite::commit))
                        .filter(TableWrite::stale)
                        .ifPresent(write -> staleInputs.accept(write.instance()));
            }
        });
    }

    /**
     * For a table that the script reads and then writes. It must find there neither its own earlier output nor that of
     * a later date.
     */
    void forUpdating(WorkingTable table, PartitionFilter read, PartitionFilter asked) {
        contested(table, read, (partition, history) -> {
            if (isNotYetThere(table, partition, asked, history)) {
                table.showInstead(partition, List.of());
            } else if (history.appendNeedsStart() || !history.later().isEmpty()) {
                // A day that later runs merely restate serves as it is, once its earlier version is gone.
                boolean merelyRestated = history.own().isEmpty()
                        && history.later().stream()
                                .noneMatch(write -> self.isOverwrittenInPlace(
                                        write.instance(), table.schema().name(), partition));
                if (!merelyRestated || files(table, partition, history.start()).isPresent()) {
                    startOver(table, partition, history);
                }
            }
        });
    }

    /**
     * For a table from which the script only deletes, or to which it only adds. Other instances' rows are not disturbed
     * by that, so the present version serves unless a later instance has replaced it.
     */
    void forAmending(WorkingTable table, Collection<Partition> partitions) {
        TableWrites writes = histories.ifContested(table.schema().name(), partitions);
        for (Partition partition : partitions) {
            PartitionHistory history = writes.of(partition);
            if (!table.isCleared(partition)
                    && !table.showsOtherVersion(partition)
                    && history.appendNeedsStart()
                    && !wasEmptied(table, partition, history)) {
                startOver(table, partition, history);
            }
        }
    }

    /** A table that each run builds anew may have had other columns on this date. Returns that version, if so. */
    Optional<StoredTable> withOtherColumns(WorkingTable table) {
        TableName name = table.schema().name();
        if (histories.areAllEarlier(name, table.storedFiles(PartitionFilter.ALL).toList())) {
            return Optional.empty();
        }
        PartitionHistory history = histories.ifContested(name, List.of()).of(Partition.WHOLE_TABLE);
        return history.predecessor()
                .filter(write -> isOverwrittenSince(table, Partition.WHOLE_TABLE, history)
                        || (write.isAside(Partition.WHOLE_TABLE) && write.inRequest()))
                .flatMap(TableWrite::after)
                .flatMap(location -> open(name, location))
                .filter(version -> !table.definition().acceptsFilesOf(version.definition()));
    }

    private void contested(WorkingTable table, PartitionFilter read, BiConsumer<Partition, PartitionHistory> action) {
        TableName name = table.schema().name();
        List<StoredFile> files = table.storedFiles(read).toList();
        if (table.isNew() || histories.areAllEarlier(name, files)) {
            return;
        }
        Set<Partition> partitions = files.stream().map(StoredFile::partition).collect(toCollection(LinkedHashSet::new));
        int keys = table.schema().partitionColumns().size();
        boolean exact =
                read.partitions().stream().allMatch(named -> named.values().size() == keys);
        TableWrites writes = histories.ifContested(
                name,
                exact && keys > 0 && read.partitions().stream().allMatch(partitions::contains)
                        ? partitions
                        : List.of());
        partitions.addAll(keys == 0 ? List.of(Partition.WHOLE_TABLE) : droppedSince(table, read, writes));
        for (Partition partition : partitions) {
            PartitionHistory history = writes.of(partition);
            if (!table.isCleared(partition)
                    && !table.showsOtherVersion(partition)
                    && !wasEmptied(table, partition, history)) {
                action.accept(partition, history);
            }
        }
    }

    /** The partitions that were there on this date, and that a later run has dropped, alone or with its table. */
    private List<Partition> droppedSince(WorkingTable table, PartitionFilter read, TableWrites writes) {
        List<Partition> dropped = new ArrayList<>();
        writes.named().stream()
                .filter(partition ->
                        read.asksFor(partition) && writes.of(partition).wasDroppedLater())
                .forEach(dropped::add);
        PartitionHistory whole = writes.of(Partition.WHOLE_TABLE);
        if (!whole.later().isEmpty()) {
            whole.predecessor()
                    .ifPresent(write -> write.after()
                            .flatMap(location -> open(table.schema().name(), location))
                            .orElseThrow(() -> expired(table, Partition.WHOLE_TABLE, whole))
                            .files(read)
                            .forEach(file -> dropped.add(file.partition())));
        }
        return dropped;
    }

    /**
     * Whether only later instances have written the partition, and the instance is not meant to see it all the same.
     */
    private boolean isNotYetThere(
            WorkingTable table, Partition partition, PartitionFilter asked, PartitionHistory history) {
        Optional<LocalDate> day = PartitionDays.of(partition);
        if (day.isEmpty()
                || self.seesLaterPartitions()
                || history.later().isEmpty()
                || history.predecessor().isPresent()
                || history.own().isPresent()) {
            return false;
        }
        LocalDate today = self.key().bizdate();
        boolean ofALaterHour =
                isHourly(self.key()) && history.later().stream().allMatch(write -> isHourly(write.instance()));
        return ofALaterHour
                || (day.get().isAfter(today)
                        && !PartitionDays.after(today, asked).matches(partition))
                || (!day.get().isBefore(today) && history.isFirstWrittenLaterOnSameDate())
                || isZipper(table);
    }

    /**
     * Whether the table is a zipper table, whose task moves rows from an undated partition of valid rows into that of
     * the day on which they ended. Rows that ended later were still among the valid ones on this date, and must not be
     * seen twice.
     */
    private boolean isZipper(WorkingTable table) {
        TableName name = table.schema().name();
        return self.writersOf(name).stream()
                        .anyMatch(writer -> writer.tables().has(self.bound().template(name), Role.READ_BACK))
                && table.storedFiles(PartitionFilter.ALL)
                        .anyMatch(file -> PartitionDays.of(file.partition()).isEmpty());
    }

    private static boolean isHourly(InstanceKey key) {
        return !key.slot().equals(InstanceKey.WHOLE_DAY);
    }

    /** An hour does not see what the later hours have added to its day. */
    private void hideLaterHours(WorkingTable table, Partition partition, PartitionHistory history) {
        List<TableWrite> appends = history.laterAppendsOfTheDay();
        if (!appends.isEmpty() && table.isWritten(partition)) {
            // Hiding them beneath the script's own write would lose them, so they have to be computed again.
            startOver(table, partition, history);
        } else {
            appends.forEach(write -> write.change().ifPresent(change -> revisions.hide(table, partition, change)));
        }
    }

    private boolean isOverwrittenSince(WorkingTable table, Partition partition, PartitionHistory history) {
        TableName name = table.schema().name();
        return history.later().stream()
                .filter(TableWrite::replacesRows)
                .min(Comparator.comparing(TableWrite::instance))
                .filter(write -> self.isDated(name))
                .filter(write -> write.covers(Partition.WHOLE_TABLE)
                        || !isStored(table, partition)
                        || self.isOverwrittenInPlace(write.instance(), name, partition)
                        // A dynamic partition that is named after its month's first day shows only by being written
                        // again and again.
                        || history.predecessor()
                                .filter(before -> before.instance()
                                                .task()
                                                .equals(write.instance().task())
                                        && before.partitions().equals(write.partitions()))
                                .isPresent())
                .isPresent();
    }

    private void startOver(WorkingTable table, Partition partition, PartitionHistory history) {
        show(table, partition, history, history.start());
        if (table.showsOtherVersion(partition)) {
            handEdits.noteSetBack(table.schema().name(), partition, history);
        }
    }

    private static boolean isStored(WorkingTable table, Partition partition) {
        return table.storedFiles(PartitionFilter.of(partition)).findAny().isPresent();
    }

    private static boolean wasEmptied(WorkingTable table, Partition partition, PartitionHistory history) {
        return history.wasEmptied(
                table.storedFiles(PartitionFilter.of(partition)).anyMatch(StoredFile::showsAWrite));
    }

    private void show(WorkingTable table, Partition partition, PartitionHistory history, Version version) {
        if (!(version instanceof Version.Present)) {
            table.showInstead(
                    partition, files(table, partition, version).orElseThrow(() -> expired(table, partition, history)));
        }
    }

    /** Empty if the version is no longer kept, or has columns that do not fit the table. */
    private Optional<List<StoredFile>> files(WorkingTable table, Partition partition, Version version) {
        if (version instanceof Version.Stored stored) {
            return stored.location()
                    .flatMap(location -> open(table.schema().name(), location))
                    .filter(old -> table.definition().acceptsFilesOf(old.definition()))
                    .map(old -> old.files(PartitionFilter.of(partition)).toList());
        }
        return Optional.of(
                version instanceof Version.Absent
                        ? List.of()
                        : table.storedFiles(PartitionFilter.of(partition)).toList());
    }

    private Optional<StoredTable> open(TableName table, String location) {
        return opened.computeIfAbsent(location, unused -> self.warehouse().version(table, location));
    }

    /** The remedy goes back to the nearest run that can be repeated, and comes forward from there. */
    private Refusal.Thrown expired(WorkingTable table, Partition partition, PartitionHistory history) {
        TableName name = table.schema().name();
        String reason = Standpoint.name(name, partition)
                + " has been written since, and the version that belongs to this date is no longer kept";
        Remedies remedies = self.remedies();
        InstanceKey key = self.key();
        Set<String> tasks = new TreeSet<>(Set.of(key.task()));
        LocalDate from = key.bizdate();
        for (PartitionHistory step = history; step.predecessor().isPresent(); ) {
            TableWrite write = step.predecessor().orElseThrow();
            step = step.seenBy(write);
            from = write.instance().bizdate();
            self.project().find(write.instance().task()).ifPresent(task -> tasks.add(task.name()));
            if (write.kind() == TableWrite.Kind.REPLACE
                    || files(table, partition, step.start()).isPresent()) {
                boolean isUpstream = from.equals(key.bizdate())
                        && self.project()
                                .graph()
                                .withAncestors(List.of(key.task()))
                                .containsAll(tasks)
                        && !write.instance().task().equals(key.task());
                return Refusal.of(
                                reason,
                                List.of(
                                        isUpstream
                                                ? remedies.upstream("Compute that version too")
                                                : remedies.backfill(
                                                        "Compute it again from there", tasks, from, key.bizdate())))
                        .thrown();
            }
        }
        String clear = "TRUNCATE TABLE " + name
                + partition.values().entrySet().stream()
                        .map(value -> SyntaxFormat.name(value.getKey()) + " = " + SyntaxFormat.string(value.getValue()))
                        .collect(joining(", ", " PARTITION (", ")"))
                        .replace(" PARTITION ()", "");
        LocalDate to = history.later().stream()
                .filter(write -> !write.ahead())
                .map(write -> write.instance().bizdate())
                .reduce(key.bizdate(), Comparators::max);
        self.writersOf(name).stream()
                .filter(task -> !task.schedule().isManual())
                .forEach(task -> tasks.add(task.name()));
        return Refusal.of(
                        reason + ", nor any earlier one to start from",
                        List.of(
                                new Remedy.Command("Empty it, to start from nothing", List.of("sql", clear)),
                                remedies.backfill("Then compute every date", tasks, from, to)))
                .thrown();
    }
}
