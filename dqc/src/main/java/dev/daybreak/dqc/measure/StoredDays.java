package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.toMap;

import dev.daybreak.dqc.scan.DatedPartitions;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds the published partitions that belong to each bizdate of a task, so that a metric which the archive lacks can be
 * measured from the stored rows.
 */
final class StoredDays {

    private final Workspace workspace;
    private final Subject subject;
    private final PartitionFilter own;
    private final List<StoredFile> files;
    private final Optional<DatedPartitions> dated;

    StoredDays(Workspace workspace, Subject subject) {
        this.workspace = workspace;
        this.subject = subject;
        this.own = subject.partitions();
        Optional<TableSchema> schema = workspace.schemas().find(subject.table());
        this.files =
                schema.isEmpty() ? List.of() : workspace.files(subject.table(), new Slice.Stored(PartitionFilter.ALL));
        this.dated = schema.flatMap(table -> DatedPartitions.find(table, partitions(files), own, bizdate()));
    }

    /** The partitions of the subject's own run. */
    PartitionFilter today() {
        return dated.map(key -> key.byBizdate(partitions(files)).getOrDefault(bizdate(), PartitionFilter.NONE))
                .orElse(PartitionFilter.ALL)
                .and(own);
    }

    /** An undated table holds the data of one run only: the one that wrote it last. */
    boolean hasToday() {
        PartitionFilter today = today();
        return files.stream()
                .filter(file -> today.matches(file.partition()))
                .anyMatch(file -> dated.isPresent()
                        || file.bizdate().filter(bizdate()::equals).isPresent());
    }

    /** The partitions of each run; none for a task with several runs a day, whose shares cannot be told apart. */
    Map<LocalDate, PartitionFilter> all() {
        return dated.isPresent() && subject.runsOnceADay() ? dated.get().byBizdate(partitions(files)) : Map.of();
    }

    /** As {@link #all}, but none if the run staged other days too, since one stored day would be no match for that. */
    Map<LocalDate, PartitionFilter> likeTheStagedRows() {
        List<Partition> staged = partitions(workspace.files(subject.table(), Slice.STAGED));
        boolean onlyToday = dated.stream()
                .flatMap(key -> key.byBizdate(staged).keySet().stream())
                .allMatch(bizdate()::equals);
        return onlyToday ? all() : Map.of();
    }

    boolean isDated() {
        return dated.isPresent();
    }

    boolean hasNoFiles() {
        return files.isEmpty();
    }

    /** The rows of the last few of {@link #all} before the subject's own. */
    Map<LocalDate, Long> latestRowCounts(int dates) {
        return new TreeMap<>(all())
                .headMap(bizdate(), false).descendingMap().entrySet().stream()
                        .limit(dates)
                        .collect(toMap(
                                Map.Entry::getKey,
                                day -> rowsOf(files.stream()
                                        .filter(file -> day.getValue().matches(file.partition()))
                                        .toList())));
    }

    static long rowsOf(List<StoredFile> files) {
        return files.stream().mapToLong(StoredFile::rows).sum();
    }

    private LocalDate bizdate() {
        return subject.cycle().bizdate();
    }

    private static List<Partition> partitions(List<StoredFile> files) {
        return files.stream().map(StoredFile::partition).distinct().toList();
    }
}
