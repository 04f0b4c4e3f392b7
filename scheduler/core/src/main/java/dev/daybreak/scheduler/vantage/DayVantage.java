package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.project.dating.PartitionDays;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.Optional;

/**
 * The view of statements that somebody runs by hand for a bizdate. They see the tables as they are, except that
 * {@code MAX_PT} passes over the partitions that later dates wrote.
 */
public record DayVantage(LocalDate bizdate) implements Vantage {
    @Override
    public Optional<Partition> latestPartition(WorkingTable table) {
        return Vantage.newestFirst(table).stream()
                .filter(partition -> PartitionDays.of(partition)
                                .filter(day -> !day.isAfter(bizdate))
                                .isPresent()
                        || table.files(PartitionFilter.of(partition)).stream()
                                .anyMatch(file ->
                                        file.bizdate().filter(bizdate::isBefore).isEmpty()))
                .findFirst();
    }
}
