/** The engine that runs inside the process: one in-memory DuckDB whose only data are passing copies of tables. */
@NullMarked
package dev.daybreak.engine.duckdb;

import org.jspecify.annotations.NullMarked;
