package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.AwaitedTables;
import dev.daybreak.engine.warehouse.ExternalTable;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.table.ValueRange;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A transaction's tables as the resolver sees them. Looking one up first makes it follow {@code ddl/}. */
final class LiveSchemas implements Schemas {
    private final Transaction transaction;
    private final WorkspaceOptions options;
    private final DeclaredObjects declared;
    private final AwaitedTables awaited;
    private final UserFunctions functions;
    private final FunctionLoader functionLoader;

    LiveSchemas(
            Transaction transaction,
            WorkspaceOptions options,
            DeclaredObjects declared,
            AwaitedTables awaited,
            FunctionLoader functionLoader) {
        this.functions = new UserFunctions(transaction, options);
        this.functionLoader = functionLoader;
        this.transaction = transaction;
        this.options = options;
        this.declared = declared;
        this.awaited = awaited;
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        declared.beforeUse(name, this);
        return transaction
                .table(name)
                .map(WorkingTable::schema)
                .or(() -> external(name).map(ExternalTable::schema));
    }

    @Override
    public Optional<View> findView(TableName name) {
        declared.beforeUse(name, this);
        Optional<View> view = transaction.object(ObjectKind.VIEW, name, View.class);
        if (view.isPresent()) {
            transaction.noteRead(name, PartitionFilter.ALL);
        }
        return view;
    }

    @Override
    public boolean isTemporary(TableName name) {
        return transaction.temporary().contains(name);
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        declared.beforeUse(name, this);
        return external(name).map(ExternalTable::files);
    }

    /**
     * A table that somebody has dropped had rows, so it does not pass for empty. One that LIFECYCLE has removed is the
     * vantage's to judge, like any expired partition.
     */
    @Override
    public Optional<TableSchema> findAwaited(TableName name) {
        return Optional.of(declared.awaited(name))
                .filter(Shape::holdsRows)
                .filter(shape -> !declared.hasExisted(name) || awaited.hasExpired(name))
                .flatMap(Shape::table);
    }

    @Override
    public Optional<View> findAwaitedView(TableName name) {
        Optional<View> view = declared.awaited(name).view().filter(planned -> !declared.hasExisted(name));
        if (view.isPresent()) {
            transaction.noteRead(name, PartitionFilter.ALL);
        }
        return view;
    }

    @Override
    public Optional<UserFunction> findFunction(String name) {
        return functions.findFunction(name);
    }

    @Override
    public Optional<Resource> findResource(String name) {
        return functions.findResource(name);
    }

    @Override
    public FunctionLoader functionLoader() {
        return functionLoader;
    }

    UserFunctions functions() {
        return functions;
    }

    @Override
    public Collection<TableName> names() {
        Set<TableName> names = new TreeSet<>(options.declarations().relations().keySet());
        Stream.of(ObjectKind.TABLE, ObjectKind.EXTERNAL_TABLE, ObjectKind.VIEW)
                .map(transaction::names)
                .forEach(names::addAll);
        return names;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public Optional<String> latestPartition(TableName name) {
        WorkingTable table = stored(name);
        String key = table.schema().partitionColumns().get(0).name();
        Optional<String> latest = options.vantage().latestPartition(table).map(Partition::firstValue);
        // The answer would change with that partition, or with any later one that came to have rows.
        table.noteRead(
                latest.map(found -> PartitionFilter.where(key, ValueRange.above(found, true, false)))
                        .orElse(PartitionFilter.ALL),
                ColumnSet.of(List.of(key)));
        return latest;
    }

    @Override
    public boolean hasPartition(TableName name, Partition partition) {
        WorkingTable table = stored(name);
        options.vantage()
                .beforeRead(
                        table, PartitionFilter.of(partition), PartitionFilter.of(partition), () -> PartitionFilter.ALL);
        table.noteRead(PartitionFilter.of(partition));
        return !table.files(PartitionFilter.of(partition)).isEmpty();
    }

    /** The table of a name that the resolver has found, unless its files lie outside the warehouse. */
    WorkingTable stored(TableName name) {
        return transaction
                .table(name)
                .or(() -> findAwaited(name).map(awaited::standInFor))
                .orElseThrow(() -> new DaybreakException(
                        ErrorCode.UNSUPPORTED,
                        name + " is an external table, which can only be queried, renamed and dropped"));
    }

    Optional<ExternalTable> external(TableName name) {
        return transaction.object(ObjectKind.EXTERNAL_TABLE, name, ExternalTable.class);
    }

    void declareAllMissing() {
        new TreeSet<>(options.declarations().relations().keySet()).forEach(name -> declared.beforeUse(name, this));
    }
}
