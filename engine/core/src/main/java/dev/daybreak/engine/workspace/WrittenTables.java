package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which tables a script has written rows to, and which of those it has read since. */
final class WrittenTables {
    private final Transaction transaction;
    private final Map<TableName, Boolean> readBack = new TreeMap<>();

    private final Set<TableName> created = new HashSet<>();

    WrittenTables(Transaction transaction) {
        this.transaction = transaction;
    }

    void created(TableName table) {
        created.add(table);
    }

    void written(TableName table) {
        readBack.putIfAbsent(table, false);
    }

    void read(Relation relation) {
        Trees.scans(relation).forEach(scan -> readBack.replace(scan.table().name(), true));
    }

    void dropped(TableName table) {
        readBack.remove(table);
    }

    void renamed(TableName from, TableName to) {
        if (created.remove(from)) {
            created.add(to);
        }
        Boolean wasRead = readBack.remove(from);
        if (wasRead != null) {
            readBack.put(to, wasRead);
        }
    }

    List<Output> list() {
        List<Output> outputs = new ArrayList<>();
        readBack.forEach((name, wasRead) -> {
            WorkingTable table = transaction.table(name).orElseThrow();
            List<StoredFile> files = table.stagedFiles();
            outputs.add(new Output(
                    table.schema(),
                    table.stagedPartitions(),
                    files.stream().mapToLong(StoredFile::rows).sum(),
                    files.stream()
                            .filter(file -> file.rows() > 0)
                            .mapToLong(StoredFile::bytes)
                            .sum(),
                    created.contains(name),
                    wasRead));
        });
        return outputs;
    }
}
