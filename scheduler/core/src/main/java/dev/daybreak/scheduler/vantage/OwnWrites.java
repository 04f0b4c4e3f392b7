package dev.daybreak.scheduler.vantage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.daybreak.engine.warehouse.ChangeSet;
import dev.daybreak.engine.warehouse.NextVersions;
import dev.daybreak.engine.warehouse.PartitionWrite;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.TableEdit;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.order.Precedence;
import dev.daybreak.scheduler.decision.PartitionHistory;
import dev.daybreak.scheduler.decision.TableWrites;
import dev.daybreak.scheduler.instance.Derivation;
import dev.daybreak.scheduler.instance.TableWrite;
import dev.daybreak.scheduler.instance.TaskSpan;
import dev.daybreak.scheduler.instance.Writer;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Describes what one publish writes to tables, and compares that with the writes of other instances. Where a later
 * instance has already written the same partition, as when an old date is rerun on an undated table, the later rows
 * must stay. Such partitions are <em>spared</em>: the publish leaves them as they are.
 */
public final class OwnWrites {
    private final StateQueries queries;
    private final Writer writer;
    private final Derivation derivation;
    private final Supplier<TaskSpan> span;
    private final List<TableWrite> writes = new ArrayList<>();
    private final Map<TableName, PartitionFilter> spared = new TreeMap<>();
    private final Map<TableName, InstanceKey> holders = new TreeMap<>();
    private final SetMultimap<TableName, InstanceKey> builders = HashMultimap.create();

    public OwnWrites(StateQueries queries, Writer writer, Derivation derivation) {
        this.queries = queries;
        this.writer = writer;
        this.derivation = derivation;
        this.span = Suppliers.memoize(() -> queries.records().span(writer.key().task()));
    }

    /** Call it while the commit is applied, so that the versions which it was built on are the present ones. */
    public void examine(ChangeSet changes, NextVersions commit) {
        changes.tables().forEach(edit -> examine(changes, edit, commit));
    }

    public List<TableWrite> writes() {
        return writes;
    }

    public Map<TableName, PartitionFilter> spared() {
        return spared;
    }

    /** For each table, the later instances that were computed from what this one had published before. */
    public SetMultimap<TableName, InstanceKey> builders() {
        return builders;
    }

    public List<String> remarks() {
        return spared.keySet().stream()
                .map(table -> table + " keeps what "
                        + Optional.ofNullable(holders.get(table))
                                .map(InstanceKey::toString)
                                .orElse("a later date") + " wrote")
                .toList();
    }

    private void examine(ChangeSet changes, TableEdit edit, NextVersions commit) {
        TableName table = edit.table();
        Map<Partition, TableWrite.Kind> kinds = kinds(changes, edit);
        if (kinds.isEmpty()) {
            return;
        }
        Optional<StoredTable> base = commit.base(edit);
        ListMultimap<Partition, StoredFile> stored = storedFiles(base, kinds.keySet());
        TableWrites others = othersWrites(table, kinds.keySet(), stored, base.isPresent());
        Map<Partition, PartitionHistory> occupied = new HashMap<>();
        for (Partition partition : kinds.keySet()) {
            List<StoredFile> files = stored.get(partition);
            boolean exists = !files.isEmpty() || (partition.equals(Partition.WHOLE_TABLE) && base.isPresent());
            if (exists && !others.of(partition).wasEmptied(files.stream().anyMatch(StoredFile::showsAWrite))) {
                occupied.put(partition, others.of(partition));
            }
        }
        Set<Partition> aside = new HashSet<>();
        occupied.forEach((partition, history) -> {
            if (kinds.get(partition) != TableWrite.Kind.APPEND
                    && (history.isHeldByLater() || isHeldByForgotten(stored.get(partition)))) {
                aside.add(partition);
                history.later().forEach(later -> holders.merge(table, later.instance(), Comparators::max));
                history.builtOnOwn().forEach(write -> builders.put(table, write.instance()));
            }
        });
        if (!aside.isEmpty()) {
            spared.put(table, PartitionFilter.of(aside));
        }
        NextVersions.Version version = commit.version(table);
        TableWrite.Start start = start(occupied, stored, version.base());
        Set<Partition> dropped = edit.writes().stream()
                .filter(write -> write.kind() == PartitionWrite.Kind.DROP)
                .map(PartitionWrite::partition)
                .collect(toSet());
        boolean leavesRows =
                edit.writes().stream().flatMap(write -> write.added().stream()).anyMatch(file -> file.rows() > 0);
        Multimaps.index(kinds.keySet(), partition -> requireNonNull(kinds.get(partition)))
                .asMap()
                .forEach((kind, partitions) -> {
                    Set<Partition> some = new LinkedHashSet<>(partitions);
                    writes.add(new TableWrite(
                            writer.key(),
                            table,
                            kind,
                            some,
                            Sets.intersection(aside, some),
                            Sets.intersection(dropped, some),
                            leavesRows,
                            Optional.of(changes.id()),
                            TableWrite.THIS_COMMIT,
                            start,
                            version.next(),
                            derivation.ahead(),
                            false,
                            true));
                });
    }

    /**
     * The state of the table before the instance first wrote to it, from which its reruns start. So a rerun keeps the
     * value that the first publish recorded.
     */
    private static TableWrite.Start start(
            Map<Partition, PartitionHistory> occupied,
            ListMultimap<Partition, StoredFile> stored,
            Optional<String> base) {
        Set<Partition> existed = Maps.filterEntries(
                        occupied,
                        entry -> entry.getValue()
                                .own()
                                .map(own -> own.start().hadRows(entry.getKey()))
                                .orElseGet(() ->
                                        stored.get(entry.getKey()).stream().anyMatch(file -> file.rows() > 0)))
                .keySet();
        return occupied.values().stream()
                .flatMap(history -> history.own().stream())
                .findFirst()
                .map(own -> new TableWrite.Start(
                        own.start().commit(), existed, own.start().version()))
                .orElseGet(() -> new TableWrite.Start(
                        occupied.values().stream().allMatch(PartitionHistory::followsPresent)
                                ? TableWrite.THIS_COMMIT
                                : 0,
                        existed,
                        base));
    }

    private Map<Partition, TableWrite.Kind> kinds(ChangeSet changes, TableEdit edit) {
        String name = edit.table().toString();
        PartitionFilter updated = derivation.updated().getOrDefault(name, PartitionFilter.NONE);
        if (edit.replaces()) {
            return Map.of(
                    Partition.WHOLE_TABLE,
                    updated.equals(PartitionFilter.NONE) ? TableWrite.Kind.REPLACE : TableWrite.Kind.UPDATE);
        }
        PartitionFilter deletedFrom = derivation.deletedFrom().contains(name)
                ? changes.reads().getOrDefault(edit.table(), PartitionFilter.NONE)
                : PartitionFilter.NONE;
        Map<Partition, TableWrite.Kind> kinds = new LinkedHashMap<>();
        for (PartitionWrite write : edit.writes()) {
            boolean appends = write.kind() == PartitionWrite.Kind.APPEND;
            if (write.changesRows() && !(appends && write.files().isEmpty())) {
                TableWrite.Kind plain = appends || deletedFrom.matches(write.partition())
                        ? TableWrite.Kind.APPEND
                        : TableWrite.Kind.REPLACE;
                kinds.put(write.partition(), updated.matches(write.partition()) ? TableWrite.Kind.UPDATE : plain);
            }
        }
        return kinds;
    }

    private static ListMultimap<Partition, StoredFile> storedFiles(
            Optional<StoredTable> base, Set<Partition> partitions) {
        boolean whole = partitions.contains(Partition.WHOLE_TABLE);
        return Multimaps.index(
                base.stream()
                        .flatMap(table -> table.files(
                                partitions.size() == 1 ? PartitionFilter.of(partitions) : PartitionFilter.ALL))
                        .iterator(),
                file -> whole ? Partition.WHOLE_TABLE : file.partition());
    }

    /** Asks the database only if the files leave room for a later write, or for an earlier one of this instance. */
    private TableWrites othersWrites(
            TableName table,
            Set<Partition> partitions,
            ListMultimap<Partition, StoredFile> stored,
            boolean tableExists) {
        LocalDate today = writer.key().bizdate();
        var precedence = new Precedence(writer.project());
        List<StoredFile> files = partitions.stream()
                .flatMap(partition -> stored.get(partition).stream())
                .toList();
        boolean allEarlier = files.isEmpty()
                ? !tableExists || !partitions.contains(Partition.WHOLE_TABLE)
                : writer.isFirst()
                        && files.stream()
                                .allMatch(file ->
                                        file.bizdate().filter(today::isAfter).isPresent());
        return allEarlier
                ? new TableWrites(List.of(), writer.key(), precedence)
                : queries.writes().ifContested(table, partitions, writer.key(), precedence, writer.requestId());
    }

    /** The record of a later instance may be past its retention, while its files still carry its date. */
    private boolean isHeldByForgotten(List<StoredFile> files) {
        return files.stream()
                .flatMap(file -> file.bizdate().stream())
                .max(Comparator.naturalOrder())
                .filter(date -> date.isAfter(writer.key().bizdate()))
                .filter(date -> span.get().isForgotten(date))
                .isPresent();
    }
}
