package dev.daybreak.engine.workspace;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.warehouse.TableStore;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.sql.external.RowOrder;
import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes each {@link Relation.Once} into files, from which all its uses then read. A shared source whose rows can
 * vary, as with {@code rand()}, would otherwise give different rows to each insert of a multi-insert. The files belong
 * to a transaction of their own, because a table variable must outlive the workspace when each statement is published
 * by itself.
 */
final class OnceRows implements AutoCloseable {
    /** No script can name a table in it. */
    private static final String NAMESPACE = "#once";

    /** A variable can get other types after a SET, and the files of its earlier rows would not fit those. */
    private record Key(Object identity, List<DataType> types) {
        static Key of(Relation.Once once) {
            return new Key(
                    once.identity(), once.fields().stream().map(Field::type).toList());
        }
    }

    /** Stages some rows, reading no more than all of {@code uses} need. */
    interface Stager {
        List<StagedFile> stage(Relation rows, Relation uses, StageTarget target);
    }

    private final TableStore warehouse;
    private final Map<Key, TableSchema> tables = new HashMap<>();
    private final Map<TableName, TableFiles> files = new HashMap<>();
    private @Nullable Transaction keeper;

    OnceRows(TableStore warehouse) {
        this.warehouse = warehouse;
    }

    /** Computes what one statement's queries share and is not yet kept, from the inside out. */
    void compute(List<Relation> queries, Stager stager) {
        queries.forEach(query -> computeIn(query, queries, stager));
    }

    /** The query, reading the kept rows where it would compute them. */
    Relation readIn(Relation query) {
        return tables.isEmpty()
                ? query
                : Trees.rewrite(
                        query,
                        relation -> relation instanceof Relation.Once once && tables.containsKey(Key.of(once))
                                ? RowOrder.ofStored(scan(once), once.input())
                                : relation);
    }

    Optional<TableFiles> filesOf(Relation.Scan scan) {
        return Optional.ofNullable(files.get(scan.table().name()));
    }

    @Override
    public void close() {
        if (keeper != null) {
            keeper.close();
        }
    }

    private void computeIn(Relation part, List<Relation> queries, Stager stager) {
        Trees.walk(part, relation -> {
            if (relation instanceof Relation.Once once) {
                compute(once, queries, stager);
            }
        });
    }

    private void compute(Relation.Once once, List<Relation> queries, Stager stager) {
        Key key = Key.of(once);
        if (tables.containsKey(key)) {
            return;
        }
        computeIn(once.input(), queries, stager);
        List<Column> columns = IntStream.range(0, key.types().size())
                .mapToObj(i -> new Column("c" + i, key.types().get(i)))
                .toList();
        List<FileColumn> numbered = FileColumn.numbered(columns);
        Relation rows = readIn(once.input());
        List<StagedFile> staged = stager.stage(
                rows,
                once.lasting() ? rows : uses(key, rows, queries),
                new StageTarget(scratch(), numbered, List.of(), List.of()));
        TableSchema table = new TableSchema(new TableName(NAMESPACE, "rows" + tables.size()), columns, List.of());
        tables.put(key, table);
        files.put(
                table.name(),
                new TableFiles(numbered, staged.stream().map(StagedFile::path).toList(), true));
    }

    /** One plan with all the queries, in which each mention is of the very same rows. It is analysed, and never run. */
    private static Relation uses(Key key, Relation rows, List<Relation> queries) {
        return queries.stream()
                .map(query -> Trees.rewrite(
                        query,
                        relation -> relation instanceof Relation.Once once
                                        && Key.of(once).equals(key)
                                ? new Relation.Shared(-1, rows, once.fields())
                                : relation))
                .reduce((one, other) -> new Relation.Join(Relation.JoinKind.INNER, one, other, Conditions.TRUE))
                .orElseThrow();
    }

    private Relation.Scan scan(Relation.Once once) {
        TableSchema table = requireNonNull(tables.get(Key.of(once)));
        return new Relation.Scan(-once.fields().get(0).id(), table, once.fields(), Position.NONE);
    }

    private Path scratch() {
        if (keeper == null) {
            keeper = warehouse.begin();
        }
        return keeper.scratch();
    }
}
