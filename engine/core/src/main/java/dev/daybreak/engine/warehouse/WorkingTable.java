package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as one transaction sees it, in three layers: a stored version, if there is one; other files that stand in
 * for some of its partitions; and on top the transaction's own writes.
 */
public final class WorkingTable {
    private final Optional<StoredTable> origin;
    private final WarehouseFolder folder;
    private final Map<Partition, PartitionWrite> writes = new LinkedHashMap<>();
    private final Set<PartitionFilter.Alternative> reads = new LinkedHashSet<>();
    private final Map<Partition, StandIn> standIns = new LinkedHashMap<>();
    private final Map<Partition, PartitionWrite> conversions = new LinkedHashMap<>();
    private final Map<String, StoredFile.Making> makings = new HashMap<>();
    private TableDefinition definition;
    private @Nullable PartitionFilter readsAsFilter;
    private ColumnSet columnsRead = ColumnSet.NONE;
    private boolean judgedWhole;

    /**
     * What the transaction sees in the place of a partition's stored files.
     *
     * @param otherVersion true if these files are another version of the partition, which is published only together
     *     with a write to it. Otherwise they are the stored rows less some that were taken back, which is a change by
     *     itself.
     */
    private record StandIn(List<StoredFile> files, boolean otherVersion) {}

    WorkingTable(Optional<StoredTable> origin, TableDefinition definition, WarehouseFolder folder) {
        this.origin = origin;
        this.definition = definition;
        this.folder = folder;
    }

    public TableDefinition definition() {
        return definition;
    }

    public TableSchema schema() {
        return definition.schema();
    }

    /** Whether this transaction created the table. */
    public boolean isNew() {
        return origin.isEmpty();
    }

    /**
     * The files of some partitions, those without rows included. Call {@link #noteRead} if a result depends on them.
     */
    public List<StoredFile> files(PartitionFilter partitions) {
        List<String> keys = definition.keyNames();
        Stream<StoredFile> stored = storedFiles(partitions).filter(file -> !standIns.containsKey(file.partition()));
        Stream<StoredFile> instead = partitions.valuesIn(standIns, keys).flatMap(standIn -> standIn.files().stream());
        Stream<StoredFile> kept = Stream.concat(stored, instead).filter(file -> !isCleared(file.partition()));
        return Stream.concat(kept, partitions.valuesIn(writes, keys).flatMap(write -> write.files().stream()))
                .toList();
    }

    /** The files that the stored version has in some partitions, whatever this transaction has done to them. */
    public Stream<StoredFile> storedFiles(PartitionFilter partitions) {
        return origin.stream().flatMap(stored -> stored.files(partitions));
    }

    /** The partitions that exist, in the order of their names. An unpartitioned table always has its one. */
    public List<Partition> partitions(PartitionFilter filter) {
        if (!schema().isPartitioned()) {
            return List.of(Partition.WHOLE_TABLE);
        }
        return files(filter).stream()
                .map(StoredFile::partition)
                .distinct()
                .sorted(Comparator.comparing(Partition::toString))
                .toList();
    }

    /** What this transaction has added. */
    public List<StoredFile> stagedFiles() {
        return writes.values().stream().flatMap(write -> write.files().stream()).toList();
    }

    /** The partitions that this transaction has filled, emptied or added to. */
    public List<Partition> stagedPartitions() {
        return writes.values().stream()
                .filter(write -> write.kind() != PartitionWrite.Kind.DROP)
                .map(PartitionWrite::partition)
                .toList();
    }

    /** Records that the outcome depends on these partitions, except on any that the transaction had overwritten. */
    public void noteRead(PartitionFilter partitions) {
        noteRead(partitions, ColumnSet.ALL);
    }

    /** The same, where only some columns matter. */
    public void noteRead(PartitionFilter partitions, ColumnSet columns) {
        List<PartitionFilter.Alternative> stored = partitions.alternatives().stream()
                .filter(alternative ->
                        onlyPartition(alternative).filter(this::isCleared).isEmpty())
                .toList();
        if (reads.addAll(stored)) {
            readsAsFilter = null;
        }
        if (!stored.isEmpty()) {
            columnsRead = columnsRead.plus(columns);
        }
    }

    /**
     * Records that a check has judged the written partitions with the rows that they already had. If another commit
     * changes them first, publishing is then a conflict, since the verdict would no longer hold.
     */
    public void noteJudgedWhole() {
        judgedWhole = true;
    }

    /** Adds files to a partition, or puts them in the place of its present ones. */
    public void write(Partition partition, PartitionWrite.Kind kind, List<StagedFile> staged) {
        List<StoredFile> files = stored(partition, staged);
        if (kind == PartitionWrite.Kind.OVERWRITE && hadRowsThatWereRead(partition)) {
            note(files, StoredFile.Making.REWRITTEN);
        }
        write(new PartitionWrite(partition, kind, files));
    }

    /**
     * Shows another version of a partition; without files, none. Whatever is then written to it builds on that version.
     */
    public void showInstead(Partition partition, List<StoredFile> version) {
        standIns.put(partition, new StandIn(version, true));
    }

    /**
     * Like {@link #takeBack}, but only changes what this transaction reads. Nothing is published unless it also writes
     * the partition.
     */
    public void hide(Partition partition, List<StoredFile> removed, List<StagedFile> rest) {
        showInstead(partition, exchanged(partition, removed, rest));
    }

    /** Removes stored files from a partition. {@code rest} holds those of their rows that are to stay. */
    public void takeBack(Partition partition, List<StoredFile> removed, List<StagedFile> rest) {
        standIns.put(partition, new StandIn(exchanged(partition, removed, rest), false));
    }

    /** Puts the same rows, with other types, in the place of a partition's. They do not count as this transaction's. */
    public void convert(Partition partition, List<StagedFile> converted) {
        List<StoredFile> files = stored(partition, converted);
        note(files, StoredFile.Making.REWRITTEN);
        standIns.put(partition, new StandIn(files, false));
        conversions.put(partition, new PartitionWrite(partition, PartitionWrite.Kind.COMPACT, files));
    }

    /** Whether this transaction has written the partition, or sees another version of it. */
    public boolean differsFromStored(Partition partition) {
        return isWritten(partition) || showsOtherVersion(partition);
    }

    public boolean isWritten(Partition partition) {
        return writes.containsKey(partition);
    }

    public boolean showsOtherVersion(Partition partition) {
        StandIn standIn = standIns.get(partition);
        return standIn != null && standIn.otherVersion();
    }

    /** The partitions that have gained rows and kept those that they had. */
    public List<Partition> appendedPartitions() {
        return writes.values().stream()
                .filter(write -> write.keepsStoredFiles() && write.changesRows())
                .map(PartitionWrite::partition)
                .toList();
    }

    /** Puts files in the place of others of a partition that hold the same rows. */
    public void compact(Partition partition, List<StoredFile> replaced, List<StagedFile> merged) {
        write(new PartitionWrite(partition, PartitionWrite.Kind.COMPACT, exchanged(partition, replaced, merged)));
    }

    private List<StoredFile> exchanged(Partition partition, List<StoredFile> removed, List<StagedFile> merged) {
        List<StoredFile> files = new ArrayList<>(files(PartitionFilter.of(partition)));
        files.removeAll(Set.copyOf(removed));
        List<StoredFile> added = stored(partition, merged);
        note(added, StoredFile.Making.MERGED);
        files.addAll(added);
        return files;
    }

    private List<StoredFile> stored(Partition partition, List<StagedFile> staged) {
        return staged.stream()
                .map(file -> new StoredFile(
                        folder.relativize(file.path()), partition, file.rows(), file.bytes(), file.ranges()))
                .toList();
    }

    public void drop(Partition partition) {
        write(new PartitionWrite(partition, PartitionWrite.Kind.DROP, List.of()));
    }

    /** Restarts a partition's lifecycle. */
    public void touch(Partition partition) {
        write(new PartitionWrite(partition, PartitionWrite.Kind.APPEND, List.of()));
    }

    /** A column whose id changes reads NULL until its partitions are written again. */
    public void redefine(TableDefinition next) {
        definition = next;
    }

    void write(PartitionWrite write) {
        writes.merge(write.partition(), write, PartitionWrite::then);
    }

    /** Shows the writes of a change set that is not published. */
    void show(List<PartitionWrite> staged) {
        for (PartitionWrite write : staged) {
            List<StoredFile> beneath = new ArrayList<>(write.carried());
            if (write.keepsStoredFiles()) {
                files(PartitionFilter.of(write.partition())).stream()
                        .filter(file -> !write.removed().contains(file.path()))
                        .forEach(beneath::add);
            }
            standIns.put(write.partition(), new StandIn(beneath, true));
            writes.put(
                    write.partition(),
                    write.kind() == PartitionWrite.Kind.DROP
                            ? write
                            : new PartitionWrite(write.partition(), PartitionWrite.Kind.APPEND, write.files()));
        }
    }

    /** Whether a file was computed from an earlier version of its partition, by this transaction or another. */
    public boolean isRewritten(StoredFile file) {
        return making(file) == StoredFile.Making.REWRITTEN || file.making() == StoredFile.Making.REWRITTEN;
    }

    StoredFile.Making making(StoredFile staged) {
        return makings.getOrDefault(staged.path(), StoredFile.Making.COMPUTED);
    }

    /** The name under which the table is stored, or is to be. */
    TableName source() {
        return origin.map(StoredTable::definition).orElse(definition).name();
    }

    PartitionFilter reads() {
        if (readsAsFilter == null) {
            readsAsFilter = new PartitionFilter(List.copyOf(reads));
        }
        return readsAsFilter;
    }

    /** Once the columns have been altered, their names no longer tell which of the stored ones were read. */
    ColumnSet columnsRead() {
        return origin.map(StoredTable::definition).equals(Optional.of(definition)) ? columnsRead : ColumnSet.ALL;
    }

    TableEdit edit(boolean replaces) {
        List<PartitionWrite> all = new ArrayList<>(conversions.values());
        Sets.union(writes.keySet(), standIns.keySet())
                .forEach(partition -> netWrite(partition)
                        .map(write -> write.guardedIf(judgedWhole))
                        .ifPresent(all::add));
        return new TableEdit(
                definition.name(), origin.map(StoredTable::definition), Optional.of(definition), replaces, all);
    }

    /** What turns the stored partition into the one that this transaction sees. */
    private Optional<PartitionWrite> netWrite(Partition partition) {
        PartitionWrite write = writes.get(partition);
        StandIn standIn = standIns.get(partition);
        if (standIn == null
                || isCleared(partition)
                || (!standIn.otherVersion() && conversions.containsKey(partition))) {
            return Optional.ofNullable(write);
        }
        List<StoredFile> added = write == null ? List.of() : write.files();
        if (standIn.otherVersion()) {
            boolean absent = added.isEmpty() && standIn.files().isEmpty() && schema().isPartitioned();
            PartitionWrite.Kind kind = absent ? PartitionWrite.Kind.DROP : PartitionWrite.Kind.OVERWRITE;
            return Optional.ofNullable(write)
                    .map(unused -> new PartitionWrite(partition, kind, added, List.of(), standIn.files(), false));
        }
        Set<StoredFile> stored = storedFiles(PartitionFilter.of(partition)).collect(toSet());
        Set<StoredFile> left = Set.copyOf(standIn.files());
        return Optional.of(new PartitionWrite(
                partition,
                PartitionWrite.Kind.APPEND,
                added,
                Sets.difference(stored, left).stream().map(StoredFile::path).toList(),
                List.copyOf(Sets.difference(left, stored)),
                false));
    }

    private boolean hadRowsThatWereRead(Partition partition) {
        return reads().matches(partition)
                && storedFiles(PartitionFilter.of(partition)).anyMatch(file -> file.rows() > 0);
    }

    private void note(List<StoredFile> staged, StoredFile.Making making) {
        staged.forEach(file -> makings.put(file.path(), making));
    }

    /** Whether this transaction has replaced or dropped the partition, so that its stored rows no longer matter. */
    public boolean isCleared(Partition partition) {
        PartitionWrite write = writes.get(partition);
        return write != null && !write.keepsStoredFiles();
    }

    private Optional<Partition> onlyPartition(PartitionFilter.Alternative alternative) {
        Map<String, String> values = new HashMap<>();
        alternative
                .conditions()
                .forEach(condition ->
                        condition.range().singleValue().ifPresent(value -> values.put(condition.column(), value)));
        return values.keySet().containsAll(definition.keyNames())
                ? Optional.of(new Partition(values))
                : Optional.empty();
    }
}
