package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Empty stand-ins for tables that do not exist yet. They are no part of the transaction, so nothing creates them. */
public final class AwaitedTables {
    private final Warehouse warehouse;
    private final Map<TableName, WorkingTable> tables = new HashMap<>();

    public AwaitedTables(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public WorkingTable standInFor(TableSchema table) {
        return tables.computeIfAbsent(
                table.name(),
                name -> new WorkingTable(
                        Optional.empty(),
                        TableDefinition.of(table),
                        warehouse.files().folder()));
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
