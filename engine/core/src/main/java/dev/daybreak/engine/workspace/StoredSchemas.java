package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.declare.Stored;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.FunctionLoader;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The definitions in one snapshot of the warehouse, for checking a project against. It needs no engine. For any thread.
 */
public final class StoredSchemas implements Schemas, AutoCloseable {
    private final Transaction transaction;
    private final Map<TableName, Shape> shapes = new HashMap<>();
    private final Map<TableName, Optional<Remembered>> memories = new HashMap<>();
    private final Map<String, Optional<UserFunction>> functions = new HashMap<>();
    private final Map<String, Optional<Resource>> resources = new HashMap<>();

    public StoredSchemas(TableStore warehouse) {
        transaction = warehouse.begin();
    }

    public Stored stored() {
        return new Stored(this, this::remembered);
    }

    /** Whether a later snapshot gives the same answer to all that this one was asked. This one may be closed. */
    public synchronized boolean agreesWith(StoredSchemas later) {
        return shapes.keySet().stream().allMatch(name -> later.shape(name).equals(shapes.get(name)))
                && memories.keySet().stream()
                        .allMatch(name -> later.remembered(name).equals(memories.get(name)))
                && functions.keySet().stream()
                        .allMatch(name -> later.findFunction(name).equals(functions.get(name)))
                && resources.keySet().stream()
                        .allMatch(name -> later.findResource(name).equals(resources.get(name)));
    }

    /** The tables and views that an earlier release left, and that nothing has been remembered about since. */
    public synchronized Set<TableName> inherited() {
        Set<TableName> names = names();
        names.removeAll(transaction.names(ObjectKind.DECLARATION));
        names.removeIf(transaction::isDamaged);
        return names;
    }

    /** Publishes what is to be remembered about them. Call it at most once. */
    public synchronized void remember(Map<TableName, Remembered> learned, Warehouse warehouse) {
        learned.forEach((name, remembered) -> transaction.define(ObjectKind.DECLARATION, name, remembered));
        warehouse.publish(transaction.finish("upgrade", Optional.empty()));
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        return shape(name).table();
    }

    @Override
    public Optional<View> findView(TableName name) {
        return shape(name).view();
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        return shape(name).files();
    }

    @Override
    public synchronized Optional<UserFunction> findFunction(String name) {
        return functions.computeIfAbsent(
                name, key -> transaction.object(ObjectKind.FUNCTION, UserFunctions.key(key), UserFunction.class));
    }

    @Override
    public synchronized Optional<Resource> findResource(String name) {
        return resources.computeIfAbsent(
                name, key -> transaction.object(ObjectKind.RESOURCE, UserFunctions.key(key), Resource.class));
    }

    @Override
    public FunctionLoader functionLoader() {
        return FunctionLoader.NONE;
    }

    @Override
    public synchronized Set<TableName> names() {
        Set<TableName> names = new TreeSet<>();
        Stream.of(ObjectKind.TABLE, ObjectKind.EXTERNAL_TABLE, ObjectKind.VIEW)
                .map(transaction::names)
                .forEach(names::addAll);
        return names;
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public Optional<String> latestPartition(TableName table) {
        return Optional.empty();
    }

    @Override
    public boolean hasPartition(TableName table, Partition partition) {
        return false;
    }

    @Override
    public void close() {
        transaction.close();
    }

    /**
     * A damaged table counts as not stored, so that it stops the tasks that use it when they run, and not the project.
     */
    private synchronized Shape shape(TableName name) {
        return shapes.computeIfAbsent(
                name, key -> transaction.isDamaged(key) ? Shape.UNKNOWN : DeclarationMemory.shapeIn(transaction, key));
    }

    private synchronized Optional<Remembered> remembered(TableName name) {
        return memories.computeIfAbsent(name, key -> transaction.object(ObjectKind.DECLARATION, key, Remembered.class));
    }
}
