package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * A partition that would have fewer rows if the attempt were published. It is found by comparing files, so overwriting,
 * deleting, dropping and taking back an earlier append all count alike.
 *
 * @param rows how many rows it would lose
 * @param stored the partition's files as they are published now
 */
record LostRows(Partition partition, long rows, List<StoredFile> stored) {

    /** In the order of the partitions' names. */
    static List<LostRows> in(Workspace workspace, WorkingTable table) {

        Map<Partition, Long> left = table.files(PartitionFilter.ALL).stream()
                .collect(groupingBy(StoredFile::partition, summingLong(StoredFile::rows)));
        return workspace.files(table.schema().name(), new Slice.Stored(PartitionFilter.ALL)).stream()
                .filter(file -> file.rows() > 0)
                // Another version of a partition that the script only read is not published.
                .filter(file -> table.isWritten(file.partition()) || !table.showsOtherVersion(file.partition()))
                .collect(groupingBy(StoredFile::partition))
                .entrySet()
                .stream()
                .map(files -> new LostRows(
                        files.getKey(),
                        StoredDays.rowsOf(files.getValue()) - left.getOrDefault(files.getKey(), 0L),
                        files.getValue()))
                .filter(lost -> lost.rows() > 0)
                .sorted(Comparator.comparing(lost -> lost.partition().toString()))
                .toList();
    }

    boolean wereWrittenFor(LocalDate bizdate) {
        return stored.stream()
                .anyMatch(file -> file.bizdate().filter(bizdate::equals).isPresent());
    }

    /** A file that was merged, or rewritten by hand, does not say which dates its rows were written for. */
    boolean mayBeWrittenFor(LocalDate bizdate) {
        return wereWrittenFor(bizdate)
                || stored.stream()
                        .anyMatch(file -> file.bizdate().isEmpty() || file.making() == StoredFile.Making.MERGED);
    }
}
