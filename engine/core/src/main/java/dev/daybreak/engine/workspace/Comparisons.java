package dev.daybreak.engine.workspace;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.diff.DiffOptions;
import dev.daybreak.engine.diff.Differ;
import dev.daybreak.engine.diff.Sameness;
import dev.daybreak.engine.diff.Sides;
import dev.daybreak.engine.diff.TableDiff;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.transfer.Unloads;
import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.TextRows;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.ObjectEdit;
import dev.daybreak.engine.warehouse.PendingExport;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.TableRows;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Fetches and compares sets of rows, for diffs, trials, tests and the search for stale readers. The rows may come from
 * any version of a table, from a file, or from the text of a test.
 */
public final class Comparisons {
    private static final int MOST_PLACES = 18;

    private interface Load {
        List<StagedFile> into(TableSchema schema, StageTarget target);
    }

    private final Path root;
    private final Transaction transaction;
    private final Supplier<EngineSession> session;
    private final Transfers transfers;

    Comparisons(Path root, Transaction transaction, Supplier<EngineSession> session, Transfers transfers) {
        this.root = root;
        this.transaction = transaction;
        this.session = session;
        this.transfers = transfers;
    }

    /** As the snapshot has them. Empty if it has no such table. */
    public Optional<TableRows> published(TableName table, PartitionFilter partitions) {
        return transaction.published(table).map(found -> TableRows.of(found, partitions));
    }

    /** With the workspace's own changes, or those of the change set that it shows. */
    public Optional<TableRows> present(TableName table, PartitionFilter partitions) {
        return transaction.table(table).map(found -> TableRows.of(found, partitions));
    }

    /** The rows of each UNLOAD, by its destination. A second one to the same place gets a number. */
    public Map<TableName, TableRows> exportsOf(ChangeSet changes) {
        Map<TableName, TableRows> exports = new LinkedHashMap<>();
        Multiset<String> destinations = HashMultiset.create();
        for (PendingExport export : changes.exports()) {
            String destination = Unloads.nameOf(export.destination());
            int earlier = destinations.add(destination, 1);
            TableName name = TableName.ofUnload(earlier == 0 ? destination : destination + " (" + (earlier + 1) + ")");
            TableDefinition definition = TableDefinition.of(new TableSchema(name, export.columns(), List.of()));
            exports.put(
                    name,
                    new TableRows(
                            definition,
                            export.files().stream().map(this::counted).toList()));
        }
        return exports;
    }

    /** Whether a change set leaves the definition of a view or the like as the snapshot has it. */
    public boolean changesNothing(ObjectEdit edit) {
        return transaction.isPublished(edit);
    }

    public Sameness sameness(TableRows before, TableRows after) {
        return new Sameness(new Sides(before, after, transaction::pathsToRead), session);
    }

    public TableDiff diff(TableRows before, TableRows after, DiffOptions options) {
        return new Differ(new Sides(before, after, this::announced), options, session).diff();
    }

    /** See {@link Transfers#namesIn}. */
    public Names namesIn(FileLayout files, List<Column> columns) {
        return transfers.namesIn(files, columns);
    }

    /** Reads files as LOAD would into these columns. The rows last until the workspace is closed. */
    public TableRows read(FileLayout files, TableName name, List<Column> columns) {
        return unrounded(name, columns, (schema, target) -> transfers.read(files, schema, PartitionFilter.ALL, target));
    }

    /** The same for typed rows. */
    public TableRows read(TextRows rows, TableName name, List<Column> columns) {
        return unrounded(name, columns, (schema, target) -> transfers.load(rows, target));
    }

    private List<Path> announced(TableName table, List<StoredFile> files) {
        List<Path> paths = transaction.pathsToRead(table, files);
        session.get().expect(paths);
        return paths;
    }

    /**
     * A LOAD rounds a decimal to its column's places, which would hide a difference. Such a column gets more of them.
     */
    private TableRows unrounded(TableName name, List<Column> columns, Load load) {
        TableRows precise = staged(name, Lists.transform(columns, Comparisons::withMostPlaces), load);
        List<Column> needed = columns.stream()
                .map(column -> hasMorePlaces(precise, column) ? withMostPlaces(column) : column)
                .toList();
        return needed.equals(precise.schema().columns()) ? precise : staged(name, needed, load);
    }

    private static Column withMostPlaces(Column column) {
        if (!(column.type() instanceof DataType.Decimal decimal)) {
            return column;
        }
        int room = DataType.Decimal.MAX_PRECISION - (decimal.precision() - decimal.scale());
        return new Column(
                column.name(),
                new DataType.Decimal(
                        DataType.Decimal.MAX_PRECISION, Math.max(decimal.scale(), Math.min(MOST_PLACES, room))));
    }

    private boolean hasMorePlaces(TableRows rows, Column column) {
        return column.type() instanceof DataType.Decimal decimal
                && count(rows, "%1$s <> round(%1$s, %2$s)".formatted(DUCKDB.quote(column.name()), decimal.scale())) > 0;
    }

    private long count(TableRows rows, String condition) {
        return count(DuckDbSql.scan(new TableFiles(
                        rows.definition().fileColumns(),
                        transaction.pathsToRead(rows.schema().name(), rows.files())))
                + " WHERE " + condition);
    }

    private StoredFile counted(String path) {
        Path file = root.resolve(path);
        long rows = count(DuckDbSql.readParquet(List.of(file)));
        return new StoredFile(path, Partition.WHOLE_TABLE, rows, file.toFile().length(), Map.of());
    }

    private long count(String from) {
        Rows found = session.get().query("SELECT count(*) FROM " + from, List.of(new Column("n", Primitive.BIGINT)), 1);
        return (Long) requireNonNull(found.values().get(0).get(0));
    }

    private TableRows staged(TableName name, List<Column> columns, Load load) {
        TableSchema schema = new TableSchema(name, columns, List.of());
        TableDefinition definition = TableDefinition.of(schema);
        var target = new StageTarget(transaction.scratch(), definition.fileColumns(), List.of(), List.of());
        return transaction.unattached(definition, load.into(schema, target));
    }
}
