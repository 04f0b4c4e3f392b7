package dev.daybreak.engine.workspace;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.transfer.Transfers;
import dev.daybreak.engine.warehouse.ExternalTable;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives each kind of plan its effect on the transaction. */
final class PlanRunner implements Plan.Visitor<PlanRunner.Effect> {
    record Effect(Rows rows, OptionalLong rowsWritten) {
        static final Effect NONE = showing(Rows.NONE);

        static Effect showing(Rows rows) {
            return new Effect(rows, OptionalLong.empty());
        }

        static Effect writing(long rows) {
            return new Effect(Rows.NONE, OptionalLong.of(rows));
        }
    }

    private final Transaction transaction;
    private final LiveSchemas schemas;
    private final Queries queries;
    private final TableWrites writes;
    private final Transfers transfers;
    private final Loads loads;
    private final WrittenTables outputs;
    private final int maxRows;

    PlanRunner(
            Transaction transaction,
            LiveSchemas schemas,
            Queries queries,
            Transfers transfers,
            Loads loads,
            WrittenTables outputs,
            int maxRows) {
        this.transaction = transaction;
        this.schemas = schemas;
        this.queries = queries;
        this.writes = new TableWrites(transaction, queries);
        this.transfers = transfers;
        this.loads = loads;
        this.outputs = outputs;
        this.maxRows = maxRows;
    }

    @Override
    public Effect visit(Plan.Nothing plan) {
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.Unchecked plan) {
        throw new IllegalStateException("live schemas leave no statement unchecked");
    }

    @Override
    public Effect visit(Plan.Query plan) {
        return Effect.showing(queries.fetch(plan.rows(), scan -> Slice.VISIBLE, maxRows));
    }

    @Override
    public Effect visit(Plan.Write plan) {
        // All are staged before any takes effect, so that each reads the tables as they were.
        List<List<StagedFile>> staged = plan.inserts().stream()
                .map(insert -> queries.stage(insert.rows(), stageTarget(insert.target())))
                .toList();
        long rows = 0;
        for (int i = 0; i < staged.size(); i++) {
            rows += insert(plan.inserts().get(i).target(), staged.get(i));
        }
        return Effect.writing(rows);
    }

    @Override
    public Effect visit(Plan.Rewrite plan) {
        WorkingTable table = schemas.stored(plan.table().name());
        List<Column> keys = plan.table().partitionColumns();
        List<Partition> partitions = new ArrayList<>();
        long changed = 0;
        for (List<@Nullable Object> row : queries.fetch(plan.changes(), scan -> Slice.VISIBLE, Integer.MAX_VALUE)
                .values()) {
            long count = (Long) requireNonNull(row.get(keys.size()));
            if (count > 0) {
                partitions.add(partition(keys, row));
                changed += count;
            }
        }
        if (!partitions.isEmpty()) {
            StageTarget target = writes.target(table.definition(), Partition.WHOLE_TABLE);
            writes.replace(table, partitions, queries.stage(plan.rowsOf(partitions), target));
            outputs.written(plan.table().name());
        }
        return Effect.writing(changed);
    }

    @Override
    public Effect visit(Plan.CreateTable plan) {
        TableName name = plan.table().name();
        TableDefinition definition = TableDefinition.of(plan.table());
        Optional<List<StagedFile>> staged =
                plan.rows().map(rows -> queries.stage(rows, writes.target(definition, Partition.WHOLE_TABLE)));
        if (plan.replace() || staged.isPresent()) {
            dropTable(name);
        }
        if (plan.external().isPresent()) {
            transfers.check(plan);
            transaction.define(
                    ObjectKind.EXTERNAL_TABLE,
                    name,
                    new ExternalTable(plan.table(), plan.external().get()));
            return Effect.NONE;
        }
        if (plan.temporary()) {
            transaction.temporary().create(definition);
        } else {
            transaction.create(definition);
        }
        return staged.map(files -> Effect.writing(insert(new Target(plan.table(), Partition.WHOLE_TABLE, true), files)))
                .orElse(Effect.NONE);
    }

    @Override
    public Effect visit(Plan.CreateView plan) {
        transaction.define(ObjectKind.VIEW, plan.view().name(), plan.view());
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.Drop plan) {
        if (plan.view()) {
            transaction.undefine(ObjectKind.VIEW, plan.name());
        } else {
            dropTable(plan.name());
        }
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.Alter plan) {
        TableName name = plan.name();
        if (transaction.table(name).isEmpty() && plan.change() instanceof TableChange.Rename rename) {
            renameObject(name, rename.to());
        } else if (schemas.external(name).isEmpty() || !(plan.change() instanceof TableChange.AddPartitions)) {
            // An external table has the partitions that its folders name, whether they were added or not.
            outputs.renamed(
                    name, plan.change().accept(new TableAlterer(transaction, queries, writes, schemas.stored(name))));
            if (plan.change() instanceof TableChange.Rename rename) {
                loads.moveMarks(name, Optional.of(rename.to()));
            }
        }
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.LoadFiles plan) {
        outputs.written(plan.target().table().name());
        return Effect.writing(loads.run(plan));
    }

    @Override
    public Effect visit(Plan.LoadQuery plan) {
        outputs.written(plan.target().table().name());
        return Effect.writing(loads.run(plan));
    }

    @Override
    public Effect visit(Plan.UnloadFiles plan) {
        return export(plan.rows(), transfers.unloads().destination(plan));
    }

    @Override
    public Effect visit(Plan.UnloadTable plan) {
        return export(plan.rows(), transfers.unloads().destination(plan));
    }

    @Override
    public Effect visit(Plan.AddResource plan) {
        schemas.functions().add(plan);
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.DropResource plan) {
        schemas.functions().drop(plan);
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.CreateFunction plan) {
        schemas.functions().create(plan);
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.DropFunction plan) {
        schemas.functions().drop(plan);
        return Effect.NONE;
    }

    @Override
    public Effect visit(Plan.ShowPartitions plan) {
        List<Partition> partitions = schemas.stored(plan.table().name()).partitions(plan.partitions());
        return Effect.showing(Rows.ofText(
                "partition", partitions.stream().map(Partition::toString).toList()));
    }

    @Override
    public Effect visit(Plan.ShowObjects plan) {
        schemas.declareAllMissing();
        Collection<TableName> names = switch (plan.kind()) {
            case TABLES -> schemas.names();
            case VIEWS -> transaction.names(ObjectKind.VIEW);
            case FUNCTIONS -> schemas.functions().functionNames();
            case RESOURCES -> transaction.names(ObjectKind.RESOURCE);
        };
        return Effect.showing(Rows.ofText(
                "name",
                names.stream()
                        .filter(name -> name.namespace().equals(plan.namespace()))
                        .map(TableName::name)
                        .filter(Pattern.compile(plan.pattern()).asMatchPredicate())
                        .toList()));
    }

    @Override
    public Effect visit(Plan.Explain plan) {
        return Effect.showing(Rows.ofText(
                "plan",
                plan.plan().relations().stream()
                        .flatMap(relation -> queries.explain(relation).stream())
                        .toList()));
    }

    StageTarget stageTarget(Target target) {
        return writes.target(schemas.stored(target.table().name()).definition(), target.partition());
    }

    long insert(Target target, List<StagedFile> files) {
        outputs.written(target.table().name());
        return writes.insert(schemas.stored(target.table().name()), target.partition(), target.overwrite(), files);
    }

    private Effect export(Relation rows, Map<String, String> destination) {
        List<Column> columns = Queries.columns(rows);
        List<StagedFile> files = queries.stageExport(
                rows, new StageTarget(transaction.scratch(), FileColumn.numbered(columns), List.of(), List.of()));
        List<Path> paths = files.stream().map(StagedFile::path).toList();
        transfers.unloads().checkRoom(new TableFiles(FileColumn.numbered(columns), paths), destination);
        transaction.export(files, columns, destination);
        return Effect.writing(StagedFile.rowsIn(files));
    }

    private void dropTable(TableName name) {
        if (schemas.external(name).isPresent()) {
            transaction.undefine(ObjectKind.EXTERNAL_TABLE, name);
        }
        if (!transaction.temporary().contains(name)) {
            loads.moveMarks(name, Optional.empty());
        }
        transaction.drop(name);
        outputs.dropped(name);
    }

    private void renameObject(TableName from, TableName to) {
        schemas.external(from).ifPresent(table -> {
            TableSchema renamed =
                    new TableSchema(to, table.schema().columns(), table.schema().partitionColumns());
            transaction.undefine(ObjectKind.EXTERNAL_TABLE, from);
            transaction.define(ObjectKind.EXTERNAL_TABLE, to, new ExternalTable(renamed, table.files()));
        });
        schemas.findView(from).ifPresent(view -> {
            transaction.undefine(ObjectKind.VIEW, from);
            transaction.define(ObjectKind.VIEW, to, view.named(to));
        });
    }

    private static Partition partition(List<Column> keys, List<@Nullable Object> row) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (!(row.get(i) instanceof String value)) {
                throw new DaybreakException(
                        ErrorCode.BAD_VALUE, "the partition key " + keys.get(i).name() + " is NULL in some rows");
            }
            values.put(keys.get(i).name(), value);
        }
        return new Partition(values);
    }
}
