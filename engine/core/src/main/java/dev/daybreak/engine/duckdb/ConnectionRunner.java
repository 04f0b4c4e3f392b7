package dev.daybreak.engine.duckdb;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs statements on a connection to a DuckDB in this process. */
final class ConnectionRunner implements Runner {
    private static final int CANCEL_REPEAT_MILLIS = 50;

    private interface CellReader {
        @Nullable
        Object read(ResultSet row, int column) throws SQLException;
    }

    private final Connection connection;
    private final Runnable onFatalError;
    private volatile boolean cancelled;
    private volatile @Nullable Statement running;

    ConnectionRunner(Connection connection, Runnable onFatalError) {
        this.connection = connection;
        this.onFatalError = onFatalError;
    }

    @Override
    public Result run(String sql) throws SQLException {
        return run(sql, (row, column) -> Result.plain(row.getObject(column)));
    }

    Result runForTexts(String sql) throws SQLException {
        return run(sql, ResultSet::getString);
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

    void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    // Results are not streamed: the driver would then report every error as "Invalid result set".
    private Result run(String sql, CellReader cells) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            checkNotCancelled();
            if (!statement.execute(sql)) {
                return new Result(List.of(), List.of());
            }
            try (ResultSet rows = statement.getResultSet()) {
                return read(rows, cells);
            }
        } catch (SQLException e) {
            if (DuckDbErrors.isFatal(e)) {
                onFatalError.run();
            }
            checkNotCancelled();
            throw e;
        } finally {
            running = null;
        }
    }

    private Result read(ResultSet rows, CellReader cells) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            columns.add(rows.getMetaData().getColumnLabel(i));
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        while (rows.next()) {
            checkNotCancelled();
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                row.add(cells.read(rows, i));
            }
            values.add(row);
        }
        return new Result(columns, values);
    }

    private void checkNotCancelled() {
        if (cancelled) {
            throw new CancellationException("the statement was cancelled");
        }
    }
}
