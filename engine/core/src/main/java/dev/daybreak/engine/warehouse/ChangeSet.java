package dev.daybreak.engine.warehouse;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.sql.table.Footprint;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * All that one transaction read and staged. It is a value: it can be stored, and published by another process.
 *
 * @param snapshot the number of the last commit that the transaction saw
 * @param author what {@code history} shows: a task's name, or a command's
 * @param exports to deliver once this is published
 * @param checksums of the files that it wrote, by their paths under the warehouse's root
 */
public record ChangeSet(
        UUID id,
        long snapshot,
        String author,
        Optional<LocalDate> bizdate,
        Map<TableName, PartitionFilter> reads,
        List<TableEdit> tables,
        List<ObjectEdit> objects,
        List<PendingExport> exports,
        Map<String, Checksum> checksums) {
    public ChangeSet {
        // A change set that 0.1.0 stored has none.
        checksums = Map.copyOf(requireNonNullElse(checksums, Map.of()));
    }

    public static ChangeSet fromJson(String json) {
        return WarehouseJson.read(json, ChangeSet.class);
    }

    public String toJson() {
        return WarehouseJson.write(this);
    }

    /** Whether publishing would change nothing, inside the warehouse or out. */
    public boolean isEmpty() {
        return tables.isEmpty() && objects.isEmpty() && exports.isEmpty();
    }

    /** The partitions really read, absent ones too, and those really written. */
    public Footprint footprint() {
        Map<TableName, PartitionFilter> writes = new HashMap<>();
        objects.stream()
                .filter(edit -> edit.kind().isRelation())
                .forEach(edit -> writes.put(edit.name(), PartitionFilter.ALL));
        for (TableEdit edit : tables) {
            // A task that applies a declaration must not make every reader of the table's past stale.
            PartitionFilter written = bizdate.isPresent() ? edit.writtenApartFromWidening() : edit.written();
            if (!written.equals(PartitionFilter.NONE)) {
                writes.put(edit.table(), written);
            }
        }
        return new Footprint(reads, writes);
    }

    /** The partitions that gain rows and keep those they had, so that publishing twice would double the rows. */
    public Map<TableName, PartitionFilter> appends() {
        Map<TableName, PartitionFilter> appends = new HashMap<>();
        for (TableEdit edit : tables) {
            List<PartitionWrite> added = edit.writes().stream()
                    .filter(write -> write.keepsStoredFiles() && write.changesRows())
                    .toList();
            if (!added.isEmpty() && !edit.replaces()) {
                appends.put(edit.table(), PartitionWrite.partitionsOf(added));
            }
        }
        return appends;
    }

    /** The same, but leaving the rows of some partitions alone. A table that it would replace or drop is left whole. */
    public ChangeSet sparing(Map<TableName, PartitionFilter> spared) {
        List<TableEdit> left = tables.stream()
                .flatMap(edit ->
                        Optional.ofNullable(spared.get(edit.table()))
                                .map(edit::sparing)
                                .orElse(Optional.of(edit))
                                .stream())
                .toList();
        return new ChangeSet(id, snapshot, author, bizdate, reads, left, objects, exports, checksums);
    }

    /**
     * A copy with only the UNLOADs to deliver at one position of {@link #exports}. Several that fill one file, as
     * sheets do a workbook, are all delivered at the position of the last, so that nobody sees the file half filled.
     */
    public ChangeSet exporting(int position) {
        PendingExport export = exports.get(position);
        List<PendingExport> due = new ArrayList<>();
        if (exports.stream().skip(position + 1L).noneMatch(export::sharesFileWith)) {
            exports.stream().limit(position).filter(export::sharesFileWith).forEach(due::add);
            due.add(export);
        }
        return new ChangeSet(id, snapshot, author, bizdate, reads, tables, objects, due, checksums);
    }

    /** The files that publication needs. */
    List<NeededFile> neededFiles() {
        List<NeededFile> needed = new ArrayList<>();
        for (TableEdit edit : tables) {
            edit.files().forEach(file -> needed.add(held(file.path(), Optional.of(edit.table()), Optional.of(file))));
        }
        for (PendingExport export : exports) {
            export.files().forEach(file -> needed.add(held(file, Optional.empty(), Optional.empty())));
        }
        return needed;
    }

    private NeededFile held(String path, Optional<TableName> table, Optional<StoredFile> data) {
        return new NeededFile(path, NeededFile.Use.HELD, table, data, Optional.of(this));
    }
}
