package dev.daybreak.engine.workspace;

import dev.daybreak.engine.Background;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.advice.JoinProbe;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.KeyCondition;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Computes relations on the attempt's engine. */
final class Queries {
    private final Sessions sessions;
    private final Inputs inputs;
    private final OnceRows once;
    private final WorkspaceOptions options;
    private final Supplier<Path> scratch;

    Queries(Sessions sessions, Inputs inputs, OnceRows once, WorkspaceOptions options, Supplier<Path> scratch) {
        this.once = once;
        this.sessions = sessions;
        this.inputs = inputs;
        this.options = options;
        this.scratch = scratch;
    }

    static List<Column> columns(Relation relation) {
        return relation.fields().stream()
                .map(field -> new Column(field.name(), field.type()))
                .toList();
    }

    /** Call it with all the queries of a statement, before the first of them runs. */
    void prepare(List<Relation> queries) {
        once.compute(
                queries,
                (rows, uses, target) -> run(rows, visibleFiles(uses), (session, sql) -> session.stage(sql, target)));
    }

    Rows fetch(Relation query, Function<Relation.Scan, Slice> slices, int maxRows) {
        Relation relation = once.readIn(query);
        return run(relation, files(relation, slices), (session, sql) -> session.query(sql, columns(relation), maxRows));
    }

    /** Hands a query's SQL to something that runs it on the workspace's engine. */
    <T> T hand(Relation query, Function<String, T> runner) {
        Relation relation = once.readIn(query);
        return run(relation, visibleFiles(relation), (session, sql) -> runner.apply(sql));
    }

    /**
     * Always on DuckDB, which reads whatever an engine has staged, so that the sample does not depend on the engine.
     */
    Rows sample(WorkingTable table, Slice slice, List<Column> columns, int size) {
        List<StoredFile> files = inputs.files(table, slice, PartitionFilter.ALL);
        TableFiles scanned = inputs.tableFiles(table, files);
        long rows = files.stream().mapToLong(StoredFile::rows).sum();
        EngineSession duckDb = sessions.on(Engines.DUCKDB);
        var sample = new RowSample(
                options.apart() || inputs.hasHugeRows() ? duckDb.apart() : duckDb, scanned, rows, columns, size);
        return inputs.reading(sample::take, new EngineParquetReader(options.engines()));
    }

    /**
     * Begins to read all rows of a slice in the background, on a session of its own so that the workspace's stays free.
     * Empty for published rows, and for rows that need a worker process; {@link #sample} reads those.
     */
    Optional<Background<Rows>> startSample(WorkingTable table, Slice slice, List<Column> columns) {
        List<StoredFile> files = inputs.files(table, slice, PartitionFilter.ALL);
        // A published file may be damaged, and only the workspace's own thread can look into that.
        if (!(slice instanceof Slice.Staged)
                || options.apart()
                || files.stream().anyMatch(StoredFile::hasHugeRows)) {
            return Optional.empty();
        }
        TableFiles scanned =
                inputs.reading(() -> inputs.tableFiles(table, files), new EngineParquetReader(options.engines()));
        return Optional.of(Background.start(() -> {
            try (EngineSession aside = options.engines().get(Engines.DUCKDB).open()) {
                return RowSample.whole(aside, scanned, columns);
            }
        }));
    }

    /** Those of some partitions whose keys meet a condition. */
    List<Partition> meeting(KeyCondition condition, List<Partition> partitions) {
        return partitions.isEmpty()
                ? partitions
                : fetch(condition.indexesAmong(partitions), scan -> Slice.VISIBLE, Integer.MAX_VALUE).values().stream()
                        .map(row -> partitions.get(((Long) Objects.requireNonNull(row.get(0))).intValue()))
                        .toList();
    }

    List<StagedFile> stage(Relation query, StageTarget target) {
        Relation relation = once.readIn(query);
        SortedWrite write = SortedWrite.of(relation, target);
        return run(write.rows(), visibleFiles(write.rows()), (session, sql) -> session.stage(sql, write.target()));
    }

    /** Stages the rows of an UNLOAD. */
    List<StagedFile> stageExport(Relation query, StageTarget target) {
        Relation relation = once.readIn(query);
        return onlyCopies(relation)
                ? run(relation, visibleFiles(relation), (session, sql) -> session.stageCopy(sql, target))
                : stage(query, target);
    }

    /** Whether the query does no more than pick some of a table's rows and columns. */
    private static boolean onlyCopies(Relation query) {
        return !Trees.has(
                        query,
                        step -> !(step instanceof Relation.Scan
                                || step instanceof Relation.Filter
                                || step instanceof Relation.Project))
                && !Trees.hasExpression(
                        query,
                        value -> value instanceof Expr.Call
                                || value instanceof Expr.Aggregation
                                || value instanceof Expr.Subquery);
    }

    /** Stages a relation whose one scan reads exactly these files of a table. */
    List<StagedFile> stage(Relation relation, WorkingTable table, List<StoredFile> files, StageTarget target) {
        return run(relation, scan -> inputs.tableFiles(table, files), (session, sql) -> session.stage(sql, target));
    }

    /** Each probe reads the very files that the relation would. */
    void probeJoins(Relation relation, String path, Consumer<Problem> findings) {
        Function<Relation.Scan, TableFiles> files = visibleFiles(relation);
        for (JoinProbe probe : JoinProbe.of(relation)) {
            Rows rows = legs(files, unlogged -> {})
                    .run(probe.query(), (session, sql) -> session.query(sql, columns(probe.query()), 1));
            rows.values().forEach(row -> findings.accept(probe.finding(path, row)));
        }
    }

    /** What each scan would read, then the engine's plan. */
    List<String> explain(Relation relation) {
        List<String> lines = new ArrayList<>();
        Function<Relation.Scan, TableFiles> chosen = visibleFiles(relation);
        Function<Relation.Scan, TableFiles> counted = scan -> {
            TableFiles files = chosen.apply(scan);
            int count = files.files().size();
            lines.add("scan " + scan.table().name() + ": " + count + (count == 1 ? " file" : " files"));
            return files;
        };
        legs(counted, options.engineSql())
                .explain(relation)
                .forEach(plan -> plan.lines().forEach(lines::add));
        return lines;
    }

    private Function<Relation.Scan, TableFiles> visibleFiles(Relation relation) {
        return files(relation, scan -> Slice.VISIBLE);
    }

    private Function<Relation.Scan, TableFiles> files(Relation relation, Function<Relation.Scan, Slice> slices) {
        Function<Relation.Scan, TableFiles> stored = inputs.of(relation, slices, this::meeting);
        return scan -> once.filesOf(scan).orElseGet(() -> stored.apply(scan));
    }

    private <T> T run(
            Relation relation, Function<Relation.Scan, TableFiles> files, BiFunction<EngineSession, String, T> query) {
        return legs(files, options.engineSql()).run(relation, query);
    }

    private Legs legs(Function<Relation.Scan, TableFiles> files, Consumer<String> sqlLog) {
        return new Legs(sessions, inputs, options, scratch, files, sqlLog);
    }
}
