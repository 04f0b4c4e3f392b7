package dev.daybreak.dqc.measure;

import static java.util.stream.Collectors.toSet;

import dev.daybreak.dqc.judge.Cycle;
import dev.daybreak.dqc.judge.EmptyOutput;
import dev.daybreak.dqc.judge.Measurement;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Series;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.engine.workspace.Slice;
import dev.daybreak.engine.workspace.Workspace;
import dev.daybreak.sql.table.Partition;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds out whether an output without rows should block: because it would replace rows that the same instance published
 * before, or because the task usually writes some. It gathers the facts, and {@link EmptyOutput} decides and words the
 * cause. If every written partition has rows, it reads neither the archive nor the stored table.
 */
record EmptyGuard(Workspace workspace, MetricArchive archive, Subject subject) {

    private static final String ROW_COUNT = new Series(Metric.ROW_COUNT, List.of()).key();

    /** @param awaitEarlierRuns is called before the earlier dates are looked at */
    Optional<String> ofStaged(Runnable awaitEarlierRuns) {
        WorkingTable table = workspace.revisions().table(subject.table()).orElseThrow();
        Set<Partition> filled = table.stagedFiles().stream()
                .filter(file -> file.rows() > 0)
                .map(StoredFile::partition)
                .collect(toSet());
        if (filled.isEmpty()) {
            return ofNoRows(table, awaitEarlierRuns);
        }
        Set<Partition> blank = new HashSet<>(table.stagedPartitions());
        blank.removeAll(filled);
        // Emptying one partition of several is everyday work for a DELETE or a MERGE.
        if (blank.isEmpty() || subject.editsStoredRows()) {
            return Optional.empty();
        }
        return ownAmong(LostRows.in(workspace, table), publishedRows()).stream()
                .filter(lost -> blank.contains(lost.partition()))
                .findFirst()
                .map(lost -> EmptyOutput.replacesOwnRows(lost.partition().toString(), lost.rows()));
    }

    /** For a date that is published already, and so replaces nothing. */
    Optional<String> ofStored() {
        StoredDays days = new StoredDays(workspace, subject);
        boolean empty = StoredDays.rowsOf(workspace.files(subject.table(), new Slice.Stored(days.today()))) == 0;
        return empty && isDated(days) ? breaksHabit(days, !subject.editsStoredRows()) : Optional.empty();
    }

    private Optional<String> ofNoRows(WorkingTable table, Runnable awaitEarlierRuns) {
        Optional<Long> published = publishedRows();
        List<LostRows> lost = LostRows.in(workspace, table);
        StoredDays days = new StoredDays(workspace, subject);
        // The old files of a table that was dropped and made again with other columns are out of the workspace's sight.
        long ownRows = table.isNew() && days.hasNoFiles()
                ? published.orElse(0L)
                : ownAmong(lost, published).stream().mapToLong(LostRows::rows).sum();
        if (ownRows > 0) {
            return Optional.of(EmptyOutput.replacesOwnRows("", ownRows));
        }
        // What was once published or approved without rows need not be approved at every rerun.
        boolean asBefore = lost.isEmpty() && published.equals(Optional.of(0L));
        if (asBefore || !isDated(days)) {
            return Optional.empty();
        }
        awaitEarlierRuns.run();
        // Stored partitions say nothing of what is usual for a task that deletes from them, or adds to others' rows.
        boolean fillsThem =
                !subject.editsStoredRows() && StoredDays.rowsOf(workspace.files(subject.table(), Slice.TOUCHED)) == 0;
        return breaksHabit(days, fillsThem);
    }

    /**
     * The lost rows that this very instance had written. A file's name gives only its bizdate, which several instances
     * may share, so the archive must confirm that this one wrote rows. Without such a record, it must be the table's
     * only writer on that date.
     */
    private List<LostRows> ownAmong(List<LostRows> lost, Optional<Long> published) {
        LocalDate bizdate = subject.cycle().bizdate();
        return lost.stream()
                .filter(rows -> published
                        .map(count -> count > 0 && rows.mayBeWrittenFor(bizdate))
                        .orElseGet(
                                () -> rows.wereWrittenFor(bizdate) && subject.isOnlyWriter() && subject.runsOnceADay()))
                .toList();
    }

    /**
     * The cause for a block, if the task's earlier dates usually had rows. Archived row counts take precedence over
     * stored partitions, since a date on which a dynamic insert had no rows has left no partition.
     */
    private Optional<String> breaksHabit(StoredDays days, boolean withStoredDates) {
        Cycle today = subject.cycle();
        NavigableMap<LocalDate, Long> rowsByDate = new TreeMap<>();
        if (withStoredDates) {
            rowsByDate.putAll(days.latestRowCounts(EmptyOutput.DATES));
        }
        rowsByDate.putAll(archivedRows(archive.cycles(ROW_COUNT).stream()
                .filter(cycle -> cycle.slot().equals(today.slot()) && cycle.compareTo(today) < 0)
                .sorted(Comparator.reverseOrder())
                .limit(EmptyOutput.DATES)
                .collect(toSet())));
        return EmptyOutput.breaksHabit(rowsByDate, today.bizdate());
    }

    private boolean isDated(StoredDays days) {
        return days.isDated() || subject.hasDatedName();
    }

    /** Empty if the instance has not published, or did so when its rows were not counted. */
    private Optional<Long> publishedRows() {
        return archivedRows(Set.of(subject.cycle())).values().stream().findFirst();
    }

    private Map<LocalDate, Long> archivedRows(Set<Cycle> cycles) {
        Map<LocalDate, Long> rows = new TreeMap<>();
        archive.values(ROW_COUNT, cycles)
                .cycles()
                .forEach((cycle, groups) -> Optional.ofNullable(groups.get(Measurement.WHOLE_TABLE))
                        .ifPresent(count -> rows.put(cycle.bizdate(), count.longValue())));
        return rows;
    }
}
