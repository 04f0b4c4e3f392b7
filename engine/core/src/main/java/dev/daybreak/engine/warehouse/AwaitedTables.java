package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Empty stand-ins for tables that a script reads before the task that creates them has ever run. They let the script
 * run as if those tables had no rows. They are kept outside the transaction, so publishing does not create them.
 */
public final class AwaitedTables {
    private final TableStore warehouse;
    private final Map<TableName, WorkingTable> tables = new HashMap<>();

    public AwaitedTables(TableStore warehouse) {
        this.warehouse = warehouse;
    }

    public WorkingTable standInFor(TableSchema table) {
        return tables.computeIfAbsent(
                table.name(),
                name -> new WorkingTable(
                        Optional.empty(), TableDefinition.of(table), new WarehouseFolder(warehouse.root())));
    }

    /** Whether the table once existed, and LIFECYCLE has removed it. */
    public boolean hasExpired(TableName name) {
        return !warehouse.expired(name, PartitionFilter.ALL).isEmpty();
    }

    /** Records what was read as absent, so that the reader becomes stale once it is written. */
    public void noteReadsIn(Transaction transaction) {
        tables.forEach((name, table) -> {
            if (!table.reads().equals(PartitionFilter.NONE)) {
                transaction.noteRead(name, table.reads());
            }
        });
    }
}
