package dev.daybreak.scheduler.instance;

import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * What an instance's last publish did to some partitions of one table. From these records, a rerun of an old date finds
 * the version of the table that it should read, and the partitions that it must not replace.
 *
 * <p>In each set of partitions, {@link Partition#WHOLE_TABLE} stands for all. A version is the location of the table's
 * Iceberg metadata.
 *
 * @param aside the partitions in which the write was set aside, because a later instance had already written them. The
 *     table keeps the later rows, and only the version {@code after} has these.
 * @param dropped the partitions that the write removed
 * @param hasRows whether the write left any rows
 * @param change the id in the names of the write's files; empty if 0.1.0 published it
 * @param commit orders the writes by when they were made, whatever their dates
 * @param ahead whether the instance ran before its day or hour had come
 * @param inRequest whether the request for which this record was read also covers the instance
 */
public record TableWrite(
        InstanceKey instance,
        TableName table,
        Kind kind,
        Set<Partition> partitions,
        Set<Partition> aside,
        Set<Partition> dropped,
        boolean hasRows,
        Optional<UUID> change,
        long commit,
        Start start,
        Optional<String> after,
        boolean ahead,
        boolean stale,
        boolean inRequest) {
    /** Stands for the number of the commit that is being made, which is known only at the end. */
    public static final long THIS_COMMIT = Long.MAX_VALUE;

    public enum Kind {
        /** The partitions' earlier rows played no part. */
        REPLACE,
        /** The partitions were computed from an earlier version of themselves. */
        UPDATE,
        /** Rows were added, and can be taken back without touching the others. */
        APPEND
    }

    /**
     * How the instance found the table when it first published.
     *
     * @param commit 0 if it found another date's version, and not the one that it follows
     * @param existed those of its partitions that had rows
     */
    public record Start(long commit, Set<Partition> existed, Optional<String> version) {

        public boolean isKnown() {
            return commit > 0;
        }

        public boolean hadRows(Partition partition) {
            return includes(existed, partition);
        }
    }

    /** The same write, once the number of its commit is known. */
    public TableWrite committedAs(long number) {
        var first =
                new Start(start.commit() == THIS_COMMIT ? number : start.commit(), start.existed(), start.version());
        return new TableWrite(
                instance,
                table,
                kind,
                partitions,
                aside,
                dropped,
                hasRows,
                change,
                number,
                first,
                after,
                ahead,
                stale,
                inRequest);
    }

    public boolean covers(Partition partition) {
        return includes(partitions, partition);
    }

    public boolean isAside(Partition partition) {
        return includes(aside, partition);
    }

    public boolean replacesRows() {
        return kind != Kind.APPEND;
    }

    private static boolean includes(Set<Partition> partitions, Partition partition) {
        return partitions.contains(partition) || partitions.contains(Partition.WHOLE_TABLE);
    }
}
