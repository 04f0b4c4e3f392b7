package dev.daybreak.engine.workspace;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.SqlComparison;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes files that hold the rows of several change sets, as compaction does. Each such file has one column more than
 * its table, with the id of the change set that added the row, so that a rerun can still take its own rows back.
 * Readers pick columns by name or by id, and so never see the extra one.
 */
record MergedFiles(Transaction transaction, EngineSession session, WorkingTable table) {
    /** No script can declare this name, and no table gets as far as this id. */
    private static final FileColumn ORIGIN =
            new FileColumn(1_000_000_000, "daybreak`origin", DataType.Primitive.STRING);

    List<StagedFile> merge(List<StoredFile> files) {
        List<Relation> branches = IntStream.range(0, files.size())
                .mapToObj(i -> withOrigin(scan(i + 1), files.get(i)))
                .toList();
        return stage(new Relation.SetOperation(Relation.SetKind.UNION, true, branches, scan(0).fields()), files);
    }

    /** A copy of a merged file that lacks the rows of one change set. */
    List<StagedFile> without(StoredFile merged, UUID change) {
        Relation.Scan rows = scan(1);
        Expr origin = rows.fields().get(rows.fields().size() - 1).ref();
        return stage(
                new Relation.Filter(rows, new Expr.Compare(SqlComparison.NOT_EQUAL, origin, text(change))),
                List.of(merged));
    }

    private static Relation withOrigin(Relation.Scan rows, StoredFile file) {
        if (file.making() == StoredFile.Making.MERGED) {
            return rows;
        }
        List<Assignment> columns =
                new ArrayList<>(rows.fields().stream().map(Assignment::keep).toList());
        Field absent = columns.remove(columns.size() - 1).field();
        columns.add(new Assignment(
                new Field(absent.id() + 1, absent.name(), absent.type()),
                text(file.change().orElseThrow())));
        return new Relation.Project(rows, columns);
    }

    /**
     * The scan of the file at a position, counted from 1. Each scan's fields have ids of their own, and one to spare.
     */
    private Relation.Scan scan(int position) {
        List<FileColumn> columns = columns();
        int firstId = position * (columns.size() + 1);
        List<Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(
                        firstId + i, columns.get(i).name(), columns.get(i).type()))
                .toList();
        List<Column> declared = fields.stream()
                .map(field -> new Column(field.name(), field.type()))
                .toList();
        return new Relation.Scan(
                position, new TableSchema(table.schema().name(), declared, List.of()), fields, Position.NONE);
    }

    private List<StagedFile> stage(Relation rows, List<StoredFile> files) {
        String sql = session.print(
                rows,
                scan -> new TableFiles(
                        columns(), transaction.pathsToRead(table.schema().name(), List.of(files.get(scan.id() - 1)))));
        return session.stage(
                sql,
                new StageTarget(
                        transaction.scratch(),
                        columns(),
                        List.of(),
                        table.schema().sortedBy()));
    }

    private List<FileColumn> columns() {
        return Stream.concat(table.definition().fileColumns().stream(), Stream.of(ORIGIN))
                .toList();
    }

    private static Expr text(UUID change) {
        return new Expr.Constant(DataType.Primitive.STRING, change.toString());
    }
}
