package dev.daybreak.scheduler.vantage;

import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Vantage;
import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.sql.table.Partition;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * The view of a script that runs without any state, so that no input counts as a hole. For a table without rows
 * {@code MAX_PT} gives the bizdate, so that the script can still run.
 */
public record EmptyVantage(LocalDate bizdate) implements Vantage {
    @Override
    public Optional<Partition> latestPartition(WorkingTable table) {
        String key = table.schema().partitionColumns().get(0).name();
        return Vantage.super
                .latestPartition(table)
                .or(() -> Optional.of(new Partition(Map.of(key, Bizdates.format(bizdate)))));
    }
}
