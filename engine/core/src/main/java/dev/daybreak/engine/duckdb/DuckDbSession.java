package dev.daybreak.engine.duckdb;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Rows;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.print.SqlPrinter;
import dev.daybreak.sql.table.Column;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection to the shared DuckDB. */
public final class DuckDbSession implements EngineSession {
    private static final int CANCEL_REPEAT_MILLIS = 50;

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Runnable onFatalError;
    private volatile boolean cancelled;
    private volatile @Nullable Statement running;

    DuckDbSession(Connection connection, Runnable onFatalError) {
        this.connection = connection;
        this.onFatalError = onFatalError;
    }

    @Override
    public String print(Relation relation, Function<Relation.Scan, TableFiles> inputs) {
        return SqlPrinter.print(relation, Dialect.DUCKDB, scan -> DuckDbSql.scan(inputs.apply(scan)));
    }

    @Override
    public Rows query(String sql, List<Column> columns, int maxRows) {
        List<Column> fetched = columns.stream()
                .map(column -> new Column(column.name(), DuckDbValues.fetchedAs(column.type())))
                .toList();
        String limit = maxRows == Integer.MAX_VALUE ? "" : " LIMIT " + (maxRows + 1);
        List<List<@Nullable Object>> rows = run(DuckDbSql.cast(sql, fetched) + limit, row -> {
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
                values.add(
                        DuckDbValues.value(row.getObject(i + 1), columns.get(i).type()));
            }
            return values;
        });
        return new Rows(columns, rows.subList(0, Math.min(rows.size(), maxRows)), rows.size() > maxRows);
    }

    @Override
    public List<StagedFile> stage(String sql, StageTarget target) {
        return stage(sql, target, true);
    }

    /** @param keepOrder whether rows are written as they come, for which DuckDB buffers as many as it is allowed to */
    public List<StagedFile> stage(String sql, StageTarget target, boolean keepOrder) {
        Disk.unchecked(() -> Files.createDirectory(target.folder()));
        return run(DuckDbSql.copy(sql, target, keepOrder), row -> CopyResults.file(row, target));
    }

    @Override
    public String explain(String sql) {
        return String.join("\n", run("EXPLAIN " + sql, row -> row.getString(2)));
    }

    /** Runs a statement in DuckDB's own dialect, as loads and exports need to, and gives its rows as text. */
    public List<List<@Nullable String>> texts(String sql) {
        return run(sql, row -> {
            List<@Nullable String> values = new ArrayList<>();
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                values.add(row.getString(i));
            }
            return values;
        });
    }

    /** Repeats itself, because DuckDB forgets an interrupt that comes just before a statement starts. */
    @Override
    public void cancel() {
        cancelled = true;
        Statement statement = running;
        if (statement != null) {
            try {
                statement.cancel();
                CompletableFuture.delayedExecutor(CANCEL_REPEAT_MILLIS, TimeUnit.MILLISECONDS)
                        .execute(this::cancel);
            } catch (SQLException finished) {
                // The statement ended by itself, and the flag stops any later one.
            }
        }
    }

    @Override
    public void close() {
        close(connection);
    }

    static void close(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    // Results are not streamed: the driver would then report every error as "Invalid result set".
    private <T> List<T> run(String sql, RowReader<T> reader) {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            checkNotCancelled();
            if (!statement.execute(sql)) {
                return List.of();
            }
            try (ResultSet rows = statement.getResultSet()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    checkNotCancelled();
                    results.add(reader.read(rows));
                }
                return results;
            }
        } catch (SQLException e) {
            if (DuckDbErrors.isFatal(e)) {
                onFatalError.run();
            }
            checkNotCancelled();
            throw DuckDbErrors.translate(e);
        } finally {
            running = null;
        }
    }

    private void checkNotCancelled() {
        if (cancelled) {
            throw new CancellationException("the statement was cancelled");
        }
    }
}
