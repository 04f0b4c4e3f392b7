package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.external.RowOrder;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.print.SqlPrinter;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Implements a session by writing statements in DuckDB's dialect. A {@link Runner} runs them, either in this process or
 * in a worker.
 */
abstract class RunnerSession implements EngineSession {
    private final Runner runner;
    private final DistinctCounts counts;

    RunnerSession(Runner runner, DistinctCounts counts) {
        this.runner = runner;
        this.counts = counts;
    }

    @Override
    public String print(Relation relation, Function<Relation.Scan, TableFiles> inputs) {
        Relation query = RowOrder.kept(relation);
        var scans = new PlannedScans(
                query, inputs, (table, columns) -> counts.estimate(table, columns, runner), this::copyOf);
        return SqlPrinter.print(query, Dialect.DUCKDB, scans);
    }

    /** A copy of these columns that the runner's DuckDB holds, and will hold for as long as the session is open. */
    Optional<TableCopy> copyOf(TableFiles table, Set<FileColumn> columns) {
        return Optional.empty();
    }

    @Override
    public Rows query(String sql, List<Column> columns, int maxRows) {
        String limit = maxRows == Integer.MAX_VALUE ? "" : " LIMIT " + (maxRows + 1);
        List<List<@Nullable Object>> rows = run(fetching(sql, columns) + limit).rows();
        List<DataType> types = columns.stream().map(Column::type).toList();
        rows.forEach(row -> DuckDbValues.convert(row, types));
        return new Rows(columns, rows.subList(0, Math.min(rows.size(), maxRows)), rows.size() > maxRows);
    }

    @Override
    public List<StagedFile> stage(String sql, StageTarget target) {
        return stage(sql, target, true);
    }

    /** @param keepOrder whether rows are written as they come, for which DuckDB buffers as many as it is allowed to */
    public List<StagedFile> stage(String sql, StageTarget target, boolean keepOrder) {
        Disk.unchecked(() -> Files.createDirectory(target.folder()));
        return target.dynamicKeys().isEmpty()
                ? CopyResults.files(run(DuckDbSql.copy(sql, target, keepOrder)), target)
                : new PartitionedWrite(this::run, target).of(sql);
    }

    @Override
    public List<StagedFile> stageCopy(String sql, StageTarget target) {
        return stage(DuckDbSql.onOneThread(sql, target.columns().size()), target);
    }

    @Override
    public String explain(String sql) {
        return run("EXPLAIN " + sql).rows().stream()
                .map(row -> String.valueOf(row.get(1)))
                .collect(Collectors.joining("\n"));
    }

    /** The query, with its columns in the types that {@link DuckDbValues} expects. */
    static String fetching(String sql, List<Column> columns) {
        return DuckDbSql.cast(
                sql,
                columns.stream()
                        .map(column -> new Column(column.name(), DuckDbValues.fetchedAs(column.type())))
                        .toList());
    }

    private Result run(String sql) {
        try {
            return runner.run(sql);
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }
}
