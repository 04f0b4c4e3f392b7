package dev.daybreak.app.web.table;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.app.web.http.Backend;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.scheduler.attempt.Workspaces;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Reads what is published. It builds plans and no SQL text, so neither a name nor a partition's value can become SQL. */
final class TableReader {

    /** @param partitions the latest first */
    record Contents(TableSchema schema, List<PartitionSize> partitions) {}

    private final Backend backend;
    private final Workspaces workspaces;

    TableReader(Backend backend) {
        this.backend = backend;
        this.workspaces = new Workspaces(backend.warehouse(), backend.engines());
    }

    /** From the table's metadata alone. Empty unless the warehouse stores its rows. */
    Optional<Contents> contents(TableName name) {
        try (Transaction snapshot = backend.warehouse().begin()) {
            return snapshot.published(name)
                    .map(table -> new Contents(table.schema(), sizes(table.files(PartitionFilter.ALL))));
        }
    }

    Preview preview(TableSchema table, PartitionChoice choice) {
        List<Column> columns = table.allColumns();
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        new Field(i + 1, columns.get(i).name(), columns.get(i).type()))
                .toList();
        var scan = new Relation.Scan(0, table, fields, Position.NONE);
        try (Workspace workspace = Workspace.begin(backend.warehouse(), workspaces.optionsOf(backend.project()))) {
            Rows rows = workspace.query(
                    new Relation.Limit(scan, OptionalLong.of(Preview.ROWS), 0),
                    any -> new Slice.Stored(choice.enoughFor(Preview.ROWS)));
            return new Preview(table, choice, rows);
        }
    }

    private static List<PartitionSize> sizes(List<StoredFile> files) {
        return files.stream().collect(groupingBy(StoredFile::partition)).entrySet().stream()
                .map(partition -> PartitionSize.of(
                        partition.getKey(),
                        partition.getValue().stream()
                                .mapToLong(StoredFile::rows)
                                .sum(),
                        partition.getValue().stream()
                                .mapToLong(StoredFile::bytes)
                                .sum()))
                .sorted(PartitionSize.LATEST_FIRST)
                .toList();
    }
}
