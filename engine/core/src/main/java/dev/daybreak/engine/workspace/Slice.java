package dev.daybreak.engine.workspace;

import dev.daybreak.sql.table.PartitionFilter;

/** Which of a table's rows a scan reads, in a query that measures. */
public sealed interface Slice {
    /** What a statement of the script would read. It counts as a read of the attempt. */
    Slice VISIBLE = new Visible();

    /** The rows of the table's {@link Output}. */
    Slice STAGED = new Staged();

    /** The partitions that the attempt has written, whole, as they would be published. It does not count as a read. */
    Slice TOUCHED = new Touched();

    record Touched() implements Slice {}

    record Visible() implements Slice {}

    record Staged() implements Slice {}

    /** Published partitions as the snapshot has them, without the attempt's writes. It does not count as a read. */
    record Stored(PartitionFilter partitions) implements Slice {}
}
