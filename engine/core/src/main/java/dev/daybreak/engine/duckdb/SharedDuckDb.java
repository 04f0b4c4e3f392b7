package dev.daybreak.engine.duckdb;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBConnection;

/** A running DuckDB with the copies of tables that it holds, which end when it does. */
record SharedDuckDb(DuckDBConnection connection, TableCopies copies) {
    private static final int SECONDS_BETWEEN_SWEEPS = 30;

    static SharedDuckDb of(DuckDBConnection connection, long bytesForCopies) {
        return new SharedDuckDb(
                connection,
                new TableCopies(
                        bytesForCopies,
                        CompletableFuture.delayedExecutor(SECONDS_BETWEEN_SWEEPS, TimeUnit.SECONDS),
                        copy -> drop(copy, connection)));
    }

    private static void drop(TableCopy copy, DuckDBConnection database) {
        try (Connection own = database.duplicate()) {
            copy.drop(new ConnectionRunner(own, () -> {}));
        } catch (SQLException closed) {
            // This DuckDB has been closed or given up, and its memory goes with it.
        }
    }
}
