package dev.daybreak.scheduler.vantage;

import com.google.common.base.Suppliers;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.Refusal;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Answers {@code MAX_PT} with the partition that was the newest on the instance's date. */
record LatestPartition(Standpoint self, Histories histories, Holes holes) {
    /** @param align shows some partitions as the date had them, which may hide them or bring dropped ones back */
    Optional<Partition> of(WorkingTable table, Consumer<PartitionFilter> align) {
        if (self.mayLosePartitions(table.schema().name())) {
            align.accept(PartitionFilter.ALL);
        }
        Supplier<TableWrites> writes =
                Suppliers.memoize(() -> histories.all(table.schema().name(), List.of()));
        Optional<Partition> chosen = Vantage.newestFirst(table).stream()
                .filter(partition -> self.seesLaterPartitions() || wasThere(table, partition, writes))
                .filter(partition -> {
                    align.accept(PartitionFilter.of(partition));
                    return table.files(PartitionFilter.of(partition)).stream().anyMatch(file -> file.rows() > 0);
                })
                .findFirst();
        holes.checkNewerThan(table, chosen);
        if (chosen.isEmpty()
                && !table.storedFiles(PartitionFilter.ALL).allMatch(file -> file.rows() == 0)
                && !self.seesLaterPartitions()) {
            throw Refusal.of(
                            "MAX_PT finds no partition of " + table.schema().name() + " that was there for "
                                    + Bizdates.format(self.key().bizdate()) + ", since all were written later",
                            List.of(self.remedies().seeingLaterPartitions("Take the newest all the same")))
                    .thrown();
        }
        return chosen;
    }

    private boolean wasThere(WorkingTable table, Partition partition, Supplier<TableWrites> writes) {
        TableName name = table.schema().name();
        LocalDate today = self.key().bizdate();
        List<StoredFile> files =
                table.storedFiles(PartitionFilter.of(partition)).toList();
        boolean isPastDay =
                PartitionDays.of(partition).filter(day -> !day.isAfter(today)).isPresent();
        if (isPastDay || table.differsFromStored(partition) || histories.areAllEarlier(name, files)) {
            return true;
        }
        PartitionHistory history = writes.get().of(partition);
        if (history.predecessor().isPresent() || !history.later().isEmpty()) {
            return history.predecessor().isPresent();
        }
        // No instance that is still known wrote it.
        return files.stream()
                .flatMap(file -> file.bizdate().stream())
                .min(Comparator.naturalOrder())
                .or(() -> self.warehouse().writtenAt(name, partition).map(time -> Bizdates.at(time, self.zone())))
                .filter(today::isBefore)
                .isEmpty();
    }
}
