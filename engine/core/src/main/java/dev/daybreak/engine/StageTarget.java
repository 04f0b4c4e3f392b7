package dev.daybreak.engine;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.TableSchema;
import java.nio.file.Path;
import java.util.List;

/**
 * Where and how an engine is to stage rows, which means to write them as Parquet files that no table refers to yet.
 *
 * @param folder does not exist yet; its parent does
 * @param dynamicKeys the columns by whose values rows are split among files
 * @param sortedBy the order of rows inside each file; empty to keep the query's
 */
public record StageTarget(
        Path folder, List<FileColumn> columns, List<String> dynamicKeys, List<TableSchema.SortColumn> sortedBy) {
    /** MaxCompute's limit for a table. */
    public static final int MOST_PARTITIONS = 60_000;

    /** @throws DaybreakException if one statement may not write so many partitions */
    public static void checkPartitions(int count) {
        if (count > MOST_PARTITIONS) {
            throw new DaybreakException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "one statement may write at most 60,000 partitions, and this one has rows for more; "
                            + "check that the last columns of the SELECT are the partition keys");
        }
    }
}
