package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Resolves CLONE TABLE as a copy of rows. */
record CloneResolver(Environment environment) {
    Plan resolve(Write.Clone clone) {
        Context context = environment.context();
        TableSchema source = context.source(clone.source());
        Relation rows = rows(source, clone);
        TableName name = context.tableName(clone.target());
        if (!context.exists(name)) {
            TableSchema copy = new TableSchema(
                    name,
                    source.columns(),
                    source.partitionColumns(),
                    OptionalInt.empty(),
                    source.comment(),
                    source.sortedBy());
            return new Plan.CreateTable(copy, false, Optional.of(rows), Optional.empty());
        }
        TableSchema target = context.table(clone.target());
        if (!shape(target.columns()).equals(shape(source.columns()))
                || !shape(target.partitionColumns()).equals(shape(source.partitionColumns()))) {
            throw clone.target()
                    .error(ErrorCode.TYPE_MISMATCH, name + " does not have the columns of " + source.name());
        }
        if (clone.ifExists() == Write.Clone.IfExists.FAIL && context.schemas.isLive()) {
            throw clone.target()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            name + " already exists; add IF EXISTS OVERWRITE or IF EXISTS IGNORE");
        }
        boolean overwrite = clone.ifExists() != Write.Clone.IfExists.IGNORE;
        if (!overwrite && !target.isPartitioned()) {
            return new Plan.Nothing();
        }
        Relation written = overwrite ? rows : outside(rows, Relations.scan(context, target, clone.target()));
        return new Plan.Write(List.of(new Plan.Insert(new Target(target, Partition.WHOLE_TABLE, overwrite), written)));
    }

    private Relation rows(TableSchema source, Write.Clone clone) {
        Relation all = Relations.scan(environment.context(), source, clone.source());
        List<Partition> partitions = clone.partitions().stream()
                .map(new PartitionResolver(environment, source)::existing)
                .toList();
        return partitions.isEmpty() ? all : new Relation.Filter(all, Conditions.inPartitions(all, partitions));
    }

    /** The rows of the partitions in which the target has none. */
    private static Relation outside(Relation rows, Relation.Scan target) {
        List<Field> theirs = target.fields();
        List<Field> ours = rows.fields();
        return new Relation.Join(
                Relation.JoinKind.ANTI,
                rows,
                target,
                Conditions.all(IntStream.range(target.table().columns().size(), theirs.size())
                        .<Expr>mapToObj(i -> new Expr.Compare(
                                SqlComparison.EQUAL,
                                ours.get(i).ref(),
                                theirs.get(i).ref()))
                        .toList()));
    }

    private static List<Column> shape(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
    }
}
