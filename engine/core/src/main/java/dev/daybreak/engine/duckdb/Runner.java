package dev.daybreak.engine.duckdb;

import java.sql.SQLException;

/** Runs statements in DuckDB's own dialect, one at a time. */
interface Runner {
    Result run(String sql) throws SQLException;

    /** Makes the running call and all later ones throw {@code CancellationException}. For any thread. */
    void cancel();
}
