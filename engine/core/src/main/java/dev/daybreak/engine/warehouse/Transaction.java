package dev.daybreak.engine.warehouse;

import com.google.common.base.Throwables;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ColumnSet;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One snapshot of the whole warehouse, and changes to it that nobody else sees. While it is open, no file that it can
 * read is cleaned away. For one thread.
 */
public final class Transaction implements AutoCloseable {
    private static final int LONGEST_NAME = 255;
    private static final int FEW_PARTITIONS = 100;

    private record ObjectKey(ObjectKind kind, TableName name) {}

    private final WarehouseSnapshot snapshot;
    private final WarehouseFolder folder;
    private final Pin pin;
    private final Optional<ReadGuard> guard;
    private final Optional<Path> branchFolder;
    private final TemporaryTables temporary;

    /** Every name that was asked for; empty where there is no table, or none any longer. */
    private final Map<TableName, Optional<WorkingTable>> tables = new TreeMap<>();

    private final Set<TableName> cleared = new HashSet<>();
    private final Map<TableName, PartitionFilter> reads = new HashMap<>();
    private final Map<TableName, ColumnSet> columnsRead = new HashMap<>();
    private final Map<ObjectKey, ObjectEdit> objects = new LinkedHashMap<>();
    private final Set<TableName> privateObjects = new HashSet<>();
    private final List<PendingExport> exports = new ArrayList<>();
    private int scratchFolders;

    /**
     * @param guard empty where no file is published
     * @param branchFolder where its files are to stay, if it belongs to a {@link Branch}
     */
    Transaction(WarehouseSnapshot snapshot, Pin pin, Optional<ReadGuard> guard, Optional<Path> branchFolder) {
        this.snapshot = snapshot;
        this.folder = pin.folder();
        this.pin = pin;
        this.guard = guard;
        this.branchFolder = branchFolder;
        this.temporary = new TemporaryTables(folder, this::scratch);
    }

    public TemporaryTables temporary() {
        return temporary;
    }

    public Optional<WorkingTable> table(TableName name) {
        return temporary.find(name).or(() -> tables.computeIfAbsent(name, this::published));
    }

    /** The table as the snapshot has it, without this transaction's changes. Reading it is not recorded. */
    public Optional<WorkingTable> published(TableName name) {
        return snapshot.table(name).map(stored -> new WorkingTable(Optional.of(stored), stored.definition(), folder));
    }

    /** From now on reads another version of a table, with the columns that it had. The table must not be written. */
    public void showInstead(StoredTable version) {
        tables.put(
                version.definition().name(),
                Optional.of(new WorkingTable(Optional.of(version), version.definition(), folder)));
    }

    /** The name must be free. */
    public WorkingTable create(TableDefinition definition) {
        WorkingTable table = new WorkingTable(Optional.empty(), definition, folder);
        tables.put(checked(definition.name()), Optional.of(table));
        return table;
    }

    /** Drops the table if there is one. Either way, a table created under the name afterwards starts afresh. */
    public void drop(TableName name) {
        if (temporary.drop(name)) {
            return;
        }
        cleared.add(name);
        tables.getOrDefault(name, Optional.empty()).ifPresent(this::keepReads);
        tables.put(name, Optional.empty());
    }

    public boolean hasCleared(TableName name) {
        return cleared.contains(name) || temporary.contains(name);
    }

    /** The new name must be free. */
    public void rename(TableName from, TableName to) {
        WorkingTable table = table(from).orElseThrow();
        table.redefine(table.definition().named(checked(to)));
        if (!table.isNew()) {
            noteRead(table.source(), PartitionFilter.ALL);
        }
        tables.put(from, Optional.empty());
        tables.put(to, Optional.of(table));
        cleared.addAll(List.of(from, to));
    }

    /** A view, function or other object, as the record that {@link #define} was given. */
    public <T> Optional<T> object(ObjectKind kind, TableName name, Class<T> type) {
        ObjectEdit own = objects.get(new ObjectKey(kind, name));
        return (own == null ? snapshot.entry(kind, name) : own.definition())
                .map(json -> WarehouseJson.read(json, type));
    }

    public void define(ObjectKind kind, TableName name, Record definition) {
        edit(new ObjectEdit(kind, checked(name), Optional.of(WarehouseJson.write(definition))));
    }

    public void undefine(ObjectKind kind, TableName name) {
        edit(new ObjectEdit(kind, name, Optional.empty()));
    }

    /** Whether the snapshot has what an edit defines. */
    public boolean isPublished(ObjectEdit edit) {
        return snapshot.entry(edit.kind(), edit.name()).equals(edit.definition());
    }

    /** Staged files as rows that belong to no table of the warehouse. */
    public TableRows unattached(TableDefinition definition, List<StagedFile> files) {
        var table = new WorkingTable(Optional.empty(), definition, folder);
        table.write(Partition.WHOLE_TABLE, PartitionWrite.Kind.APPEND, files);
        return TableRows.of(table, PartitionFilter.ALL);
    }

    /** Whatever this transaction defines under the name serves itself alone, and is never published. */
    public void keepPrivate(TableName name) {
        privateObjects.add(name);
    }

    /** In order. */
    public Set<TableName> names(ObjectKind kind) {
        Set<TableName> names = new TreeSet<>(snapshot.names(kind));
        Map<TableName, Optional<?>> own = new HashMap<>(kind == ObjectKind.TABLE ? tables : Map.of());
        objects.values().stream()
                .filter(edit -> edit.kind() == kind)
                .forEach(edit -> own.put(edit.name(), edit.definition()));
        names.addAll(own.keySet());
        names.removeIf(name -> own.containsKey(name) && own.get(name).isEmpty());
        return names;
    }

    /** Records that the outcome depends on a view, or on a table's published partitions. */
    public void noteRead(TableName name, PartitionFilter partitions) {
        noteRead(name, partitions, ColumnSet.ALL);
    }

    /** For each name among the reads of the finished change set, the columns that the outcome depends on. */
    public Map<TableName, ColumnSet> columnsRead() {
        return Map.copyOf(columnsRead);
    }

    private void noteRead(TableName name, PartitionFilter partitions, ColumnSet columns) {
        reads.merge(name, partitions, PartitionFilter::or);
        columnsRead.merge(name, columns, ColumnSet::plus);
    }

    /** A path for an engine to stage files under. What no table or export takes is deleted on closing. */
    public Path scratch() {
        if (scratchFolders == 0) {
            Disk.unchecked(() -> Files.createDirectories(pin.scratch()));
            Privacy.inherit(pin.scratch());
        }
        scratchFolders++;
        return pin.scratch().resolve(Integer.toString(scratchFolders));
    }

    /**
     * Where some files of a table lie, for an engine to read them.
     *
     * @throws DaybreakException if one of them is damaged
     */
    public List<Path> pathsToRead(TableName table, List<StoredFile> files) {
        guard.ifPresent(present -> present.check(written(table, files)));
        return files.stream().map(file -> folder.resolve(file.path())).toList();
    }

    /**
     * Looks for the cause of an engine's error among files that it was reading.
     *
     * @throws DaybreakException if one of them is damaged
     */
    public void blame(Map<TableName, List<StoredFile>> read, RuntimeException error, ParquetReader reader) {
        List<NeededFile> files = new ArrayList<>();
        read.forEach((table, ofTable) -> files.addAll(written(table, ofTable)));
        guard.ifPresent(
                present -> present.blame(files, Throwables.getRootCause(error).toString(), reader));
    }

    /** @throws DaybreakException if the rows of one of a change set's UNLOADs are damaged */
    public void checkExports(ChangeSet changes) {
        guard.ifPresent(
                present -> present.checkStaged(changes, file -> file.table().isEmpty()));
    }

    /** Whether a name has a table that cannot be opened, because its metadata is damaged. */
    public boolean isDamaged(TableName name) {
        try {
            table(name);
            return false;
        } catch (DaybreakException e) {
            if (!Damage.isCauseOf(e)) {
                throw e;
            }
            return true;
        }
    }

    /** Leaves out what this transaction or its branch has only staged. */
    private List<NeededFile> written(TableName table, List<StoredFile> files) {
        return files.stream()
                .filter(file -> !folder.resolve(file.path()).startsWith(folder.staging()))
                .map(file -> NeededFile.data(file, NeededFile.Use.PRESENT, table))
                .toList();
    }

    public void export(List<StagedFile> files, List<Column> columns, Map<String, String> destination) {
        exports.add(new PendingExport(
                files.stream().map(file -> folder.relativize(file.path())).toList(), columns, destination));
    }

    /** Makes the staged files durable. The transaction can still be read, but must not be finished again. */
    public ChangeSet finish(String author, Optional<LocalDate> bizdate) {
        FileKeeper keeper = new FileKeeper(pin, bizdate, branchFolder);
        tables.values().forEach(table -> table.ifPresent(this::keepReads));
        List<TableEdit> edits = edits(keeper);
        List<PendingExport> kept = exports.stream().map(keeper::keep).toList();
        keeper.moveAll();
        ChangeSet changes = new ChangeSet(
                pin.id(),
                snapshot.commit(),
                author,
                bizdate,
                Map.copyOf(reads),
                edits,
                objects.values().stream()
                        .filter(edit -> !privateObjects.contains(edit.name()))
                        .toList(),
                kept,
                guard.map(present -> present.checksums().take(keeper.publishable()))
                        .orElse(Map.of()));
        overlay(changes);
        return changes;
    }

    /** Shows a change set as if it were published. */
    public void overlay(ChangeSet changes) {
        guard.ifPresent(present -> present.checksums().expect(changes.checksums()));
        for (TableEdit edit : changes.tables()) {
            Optional<StoredTable> origin = edit.startsAfresh() ? Optional.empty() : snapshot.table(edit.source());
            // An edit that altered nothing follows any alteration since, as it would on publication.
            Optional<WorkingTable> table = edit.definition()
                    .map(definition -> origin.map(StoredTable::definition)
                            .filter(stored ->
                                    edit.origin().equals(edit.definition()) && stored.acceptsFilesOf(definition))
                            .orElse(definition))
                    .map(definition -> new WorkingTable(origin, definition, folder));
            table.ifPresent(present -> present.show(edit.writes()));
            tables.put(edit.table(), table);
        }
        changes.objects().forEach(this::edit);
    }

    @Override
    public void close() {
        pin.close();
    }

    /** The everyday writes to existing tables, with the names that {@link #finish} would now give their files. */
    List<TableEdit> smallEdits(Optional<LocalDate> bizdate) {
        return edits(new FileKeeper(pin, bizdate, branchFolder)).stream()
                .filter(edit -> edit.origin().isPresent()
                        && !edit.replaces()
                        && edit.writes().size() <= FEW_PARTITIONS)
                .toList();
    }

    private List<TableEdit> edits(FileKeeper keeper) {
        List<TableEdit> edits = new ArrayList<>();
        tables.forEach((name, table) -> editOf(name, table)
                .map(edit -> keeper.keep(edit, file -> table.orElseThrow().making(file)))
                .ifPresent(edits::add));
        return edits;
    }

    private Optional<TableEdit> editOf(TableName name, Optional<WorkingTable> table) {
        boolean replaces = cleared.contains(name);
        if (table.isEmpty()) {
            // A table that was created and dropped here is private, and leaves no trace.
            return replaces && snapshot.entry(ObjectKind.TABLE, name).isPresent()
                    ? Optional.of(new TableEdit(name, Optional.empty(), Optional.empty(), true, List.of()))
                    : Optional.empty();
        }
        TableEdit edit = table.get().edit(replaces);
        boolean unchanged = edit.writes().isEmpty() && edit.origin().equals(edit.definition());
        return unchanged ? Optional.empty() : Optional.of(edit);
    }

    private void keepReads(WorkingTable table) {
        boolean ownRowsOnly = table.isNew() && cleared.contains(table.source());
        if (!ownRowsOnly && !table.reads().equals(PartitionFilter.NONE)) {
            noteRead(table.source(), table.reads(), table.columnsRead());
        }
    }

    void edit(ObjectEdit edit) {
        objects.put(new ObjectKey(edit.kind(), edit.name()), edit);
    }

    private static TableName checked(TableName name) {
        if (name.toString().length() > LONGEST_NAME) {
            throw new DaybreakException(
                    ErrorCode.LIMIT_EXCEEDED, "a name may have at most " + LONGEST_NAME + " characters");
        }
        return name;
    }
}
