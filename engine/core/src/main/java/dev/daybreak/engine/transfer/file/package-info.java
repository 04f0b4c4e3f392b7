/** CSV, TSV, JSON Lines and Parquet files, read and written by DuckDB, with FastCSV to find records where it cannot. */
@NullMarked
package dev.daybreak.engine.transfer.file;

import org.jspecify.annotations.NullMarked;
