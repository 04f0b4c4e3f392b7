package dev.daybreak.engine.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.List;
import java.util.stream.Stream;

/**
 * The net effect of a transaction on one partition. Each kind also restarts the partition's lifecycle.
 *
 * @param files the rows that the transaction computed
 * @param removed for an append, the paths of the stored files that it takes back
 * @param carried files with rows from before the transaction, which the partition gets besides {@code files}
 * @param guarded whether it was judged together with the stored rows, and so is void if others write there first
 */
public record PartitionWrite(
        Partition partition,
        Kind kind,
        List<StoredFile> files,
        List<String> removed,
        List<StoredFile> carried,
        boolean guarded) {
    public PartitionWrite {
        // A change set that 0.1.0 stored has neither list.
        removed = List.copyOf(requireNonNullElse(removed, List.of()));
        carried = List.copyOf(requireNonNullElse(carried, List.of()));
    }

    PartitionWrite(Partition partition, Kind kind, List<StoredFile> files) {
        this(partition, kind, files, List.of(), List.of(), false);
    }

    PartitionWrite guardedIf(boolean judgedWhole) {
        return new PartitionWrite(partition, kind, files, removed, carried, judgedWhole && kind == Kind.APPEND);
    }

    public enum Kind {
        APPEND,
        OVERWRITE,
        /** Swaps the files for others with the same rows, which no reader can notice. Keeps the lifecycle. */
        COMPACT,
        DROP
    }

    static PartitionFilter partitionsOf(List<PartitionWrite> writes) {
        return PartitionFilter.of(writes.stream().map(PartitionWrite::partition).toList());
    }

    /** Writes of one kind, in words. */
    static String summary(List<PartitionWrite> writes) {
        List<StoredFile> files =
                writes.stream().flatMap(write -> write.files.stream()).toList();
        long count = files.stream().mapToLong(StoredFile::rows).sum();
        String rows = count + (count == 1 ? " row" : " rows");
        String where = where(writes);
        return switch (writes.get(0).kind) {
            case APPEND -> {
                if (writes.stream().anyMatch(write -> !write.removed.isEmpty())) {
                    yield "replaced its earlier rows in " + where + " with " + rows;
                }
                yield files.isEmpty() ? "touched " + where : "added " + rows + " to " + where;
            }
            case OVERWRITE -> "overwrote " + where + " with " + rows;
            case COMPACT -> "compacted " + where;
            case DROP -> "dropped " + where;
        };
    }

    private static String where(List<PartitionWrite> writes) {
        if (writes.get(0).partition.equals(Partition.WHOLE_TABLE)) {
            return "the table";
        }
        List<String> names = writes.stream()
                .map(write -> write.partition.toString())
                .sorted()
                .toList();
        return names.size() == 1
                ? names.get(0)
                : "%d partitions from %s to %s".formatted(names.size(), names.get(0), names.get(names.size() - 1));
    }

    boolean keepsStoredFiles() {
        return kind == Kind.APPEND;
    }

    public boolean changesRows() {
        return kind == Kind.APPEND ? !files.isEmpty() || !removed.isEmpty() : kind != Kind.COMPACT;
    }

    /** The files that the partition gains. */
    public List<StoredFile> added() {
        return Stream.concat(carried.stream(), files.stream()).toList();
    }

    /** The net effect of this write and then another. */
    PartitionWrite then(PartitionWrite next) {
        if (next.kind == Kind.APPEND) {
            List<StoredFile> all =
                    Stream.concat(files.stream(), next.files.stream()).toList();
            return new PartitionWrite(partition, kind == Kind.APPEND ? Kind.APPEND : Kind.OVERWRITE, all);
        }
        return next.kind == Kind.COMPACT && kind != Kind.COMPACT
                ? new PartitionWrite(partition, Kind.OVERWRITE, next.files)
                : next;
    }
}
