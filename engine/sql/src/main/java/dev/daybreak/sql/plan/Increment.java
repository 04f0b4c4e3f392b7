package dev.daybreak.sql.plan;

import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;

/**
 * The {@code INCREMENTAL BY} clause of a LOAD, with which each run fetches only the source's new rows.
 *
 * @param column an integer, a date or a time, which grows as rows are added or changed
 * @param lookback how far before the highest loaded value the next run reads again; in microseconds, for dates and
 *     times
 * @param dated whether each date has a partition of its own
 * @param everyRun the partition keys that have the same value in every run
 * @param written the query as the script has it, with its variables still in it
 */
public record Increment(Column column, long lookback, boolean dated, Partition everyRun, String written) {}
