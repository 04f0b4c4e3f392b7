package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.function.Mode;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Carries out ALTER TABLE and TRUNCATE on one stored table. Each visit returns the name that the table then has. */
final class TableAlterer implements TableChange.Visitor<TableName> {

    private final Transaction transaction;
    private final Queries queries;
    private final TableWrites writes;
    private final WorkingTable table;
    private final TableName name;

    TableAlterer(Transaction transaction, Queries queries, TableWrites writes, WorkingTable table) {
        this.transaction = transaction;
        this.queries = queries;
        this.writes = writes;
        this.table = table;
        this.name = table.schema().name();
    }

    /**
     * Only a change of type rewrites data: files hold columns by id, whatever they are called or whether they are
     * there.
     */
    @Override
    public TableName visit(TableChange.Redefine change) {
        TableDefinition next = table.definition().redefined(change.schema(), change.renamed());
        Relation.Scan old = TableWrites.scan(table.schema());
        Map<String, Field> byNewName = old.fields().stream()
                .collect(toMap(field -> change.renamed().getOrDefault(field.name(), field.name()), field -> field));
        Function<Column, Optional<Field>> source = column -> Optional.ofNullable(byNewName.get(column.name()));
        boolean retyped = change.schema().allColumns().stream()
                .anyMatch(column -> source.apply(column)
                        .filter(field -> !field.type().equals(column.type()))
                        .isPresent());
        if (!retyped) {
            table.redefine(next);
            return name;
        }
        List<Partition> partitions = table.partitions(PartitionFilter.ALL);
        Relation converted = project(
                old,
                change.schema(),
                column -> source.apply(column)
                        .map(field -> converted(field.ref(), column.type()))
                        .orElse(new Expr.Constant(column.type(), null)));
        List<StagedFile> files = queries.stage(
                converted, table, table.files(PartitionFilter.ALL), writes.target(next, Partition.WHOLE_TABLE));
        table.redefine(next);
        writes.convert(table, partitions, files);
        return name;
    }

    @Override
    public TableName visit(TableChange.Rename change) {
        transaction.rename(name, change.to());
        return change.to();
    }

    @Override
    public TableName visit(TableChange.AddPartitions change) {
        if (!change.ifNotExists()) {
            change.partitions().forEach(this::requireAbsent);
        }
        writes.writeEmpty(
                table,
                change.partitions().stream()
                        .distinct()
                        .filter(partition -> !exists(partition))
                        .toList(),
                false);
        return name;
    }

    @Override
    public TableName visit(TableChange.DropPartitions change) {
        for (PartitionFilter filter : change.partitions()) {
            if (read(filter).isEmpty() && !change.ifExists()) {
                throw nothingToDrop();
            }
        }
        change.partitions().forEach(filter -> drop(table.partitions(filter)));
        return name;
    }

    @Override
    public TableName visit(TableChange.DropPartitionsWhere change) {
        List<Partition> chosen = queries.meeting(
                new KeyCondition(Maps.uniqueIndex(change.keys(), Field::name), change.condition()),
                read(PartitionFilter.ALL));
        if (chosen.isEmpty() && !change.ifExists()) {
            throw nothingToDrop();
        }
        drop(chosen);
        return name;
    }

    @Override
    public TableName visit(TableChange.RenamePartition change) {
        PartitionFilter from = PartitionFilter.of(change.from());
        if (read(from).isEmpty()) {
            throw new DaybreakException(ErrorCode.UNKNOWN_PARTITION, name + " has no partition " + change.from());
        }
        requireAbsent(change.to());
        Relation.Scan old = TableWrites.scan(table.schema());
        Relation moved = project(old, table.schema(), column -> {
            String key = change.to().values().get(column.name());
            return key == null
                    ? old.fields()
                            .get(table.schema().allColumns().indexOf(column))
                            .ref()
                    : converted(new Expr.Constant(Primitive.STRING, key), column.type());
        });
        writes.insert(
                table,
                change.to(),
                true,
                queries.stage(moved, table, table.files(from), writes.target(table.definition(), change.to())));
        boolean expires = !table.definition().lifecycleDisabled().contains(change.from());
        drop(List.of(change.from()));
        table.redefine(table.definition().withLifecycle(List.of(change.to()), expires));
        return name;
    }

    @Override
    public TableName visit(TableChange.Truncate change) {
        writes.writeEmpty(table, table.partitions(change.partitions()), true);
        return name;
    }

    @Override
    public TableName visit(TableChange.Touch change) {
        table.partitions(change.partitions()).forEach(table::touch);
        return name;
    }

    @Override
    public TableName visit(TableChange.SwitchLifecycle change) {
        List<Partition> partitions = change.partition().equals(Partition.WHOLE_TABLE)
                ? List.of(Partition.WHOLE_TABLE)
                : table.partitions(PartitionFilter.of(change.partition()));
        table.redefine(table.definition().withLifecycle(partitions, change.enabled()));
        return name;
    }

    /** A later partition of the same name is a new one, whose lifecycle is enabled. */
    private void drop(List<Partition> partitions) {
        partitions.forEach(table::drop);
        table.redefine(table.definition().withLifecycle(partitions, true));
    }

    private DaybreakException nothingToDrop() {
        return new DaybreakException(
                ErrorCode.UNKNOWN_PARTITION, name + " has no such partition; write DROP IF EXISTS to allow that");
    }

    private List<Partition> read(PartitionFilter filter) {
        table.noteRead(filter);
        return table.partitions(filter);
    }

    private boolean exists(Partition partition) {
        return !table.files(PartitionFilter.of(partition)).isEmpty();
    }

    private void requireAbsent(Partition partition) {
        if (!read(PartitionFilter.of(partition)).isEmpty()) {
            throw new DaybreakException(ErrorCode.ALREADY_EXISTS, name + " already has the partition " + partition);
        }
    }

    private static Relation project(Relation.Scan input, TableSchema output, Function<Column, Expr> values) {
        List<Assignment> columns = new ArrayList<>();
        for (Column column : output.allColumns()) {
            Field field = new Field(input.fields().size() + columns.size(), column.name(), column.type());
            columns.add(new Assignment(field, values.apply(column)));
        }
        return new Relation.Project(input, columns);
    }

    private static Expr converted(Expr value, DataType type) {
        return value.type().equals(type) ? value : new Expr.Cast(value, type, Mode.PLAIN);
    }
}
