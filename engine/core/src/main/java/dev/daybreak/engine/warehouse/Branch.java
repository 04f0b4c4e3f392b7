package dev.daybreak.engine.warehouse;

import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.Disk;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A private copy of the warehouse in which trials and tests run. It stacks change sets on one snapshot, so that each
 * task sees the output of those before it. Its table versions live in memory and its files in one scratch folder, so
 * nothing that it does can reach a real table or the catalog. For one thread.
 */
public final class Branch implements TableStore {
    private final Optional<Warehouse> origin;
    private final WarehouseFolder folder;
    private final Path files;
    private final Clock clock;
    private BranchSnapshot head;

    Branch(Optional<Warehouse> origin, WarehouseFolder folder, Path files, Clock clock, BranchSnapshot head) {
        this.origin = origin;
        this.folder = folder;
        this.files = files;
        this.clock = clock;
        this.head = head;
    }

    /** A branch of no warehouse, which needs no database. The caller deletes the folder afterwards. */
    public static Branch ofNothing(Path root, Clock clock) {
        var folder = new WarehouseFolder(root);
        Disk.unchecked(() -> Files.createDirectories(folder.staging()));
        return new Branch(
                Optional.empty(), folder, folder.staging(), clock, BranchSnapshot.of(Optional.empty(), false));
    }

    /** Another branch that starts where this one is. */
    public Branch fork() {
        return new Branch(origin, folder, files, clock, head);
    }

    @Override
    public Path root() {
        return folder.root();
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public Transaction begin() {
        return new Transaction(head, new Pin(folder, head.commit()), origin.map(Warehouse::guard), Optional.of(files));
    }

    /** Builds the versions that a change set leads to. They can be read by their locations, whatever is added later. */
    public Draft prepare(ChangeSet changes) {
        return new Draft(changes);
    }

    /** Puts a change set on top. */
    public void add(ChangeSet changes) {
        prepare(changes).apply();
    }

    /** As the last change set has left it. */
    public Optional<StoredTable> table(TableName name) {
        return head.table(name);
    }

    @Override
    public List<ExpiredPartition> expired(TableName table, PartitionFilter asked) {
        return origin.filter(unused -> !head.hollow()).stream()
                .flatMap(warehouse -> warehouse.expired(table, asked).stream())
                .filter(gone -> table(table).stream()
                        .flatMap(present -> present.files(PartitionFilter.of(gone.partition())))
                        .findAny()
                        .isEmpty())
                .toList();
    }

    @Override
    public Optional<Instant> writtenAt(TableName table, Partition partition) {
        return origin.flatMap(warehouse -> warehouse.writtenAt(table, partition));
    }

    @Override
    public Optional<StoredTable> version(TableName table, String location) {
        return Optional.ofNullable(head.drafts().get(location))
                .or(() -> origin.flatMap(warehouse -> warehouse.version(table, location)));
    }

    @Override
    public List<LogEntry> log(TableName name) {
        return origin.stream()
                .flatMap(warehouse -> warehouse.log(name).stream())
                .filter(entry -> entry.commit() <= head.commit())
                .toList();
    }

    /**
     * The table versions that a change set leads to, which {@link #apply} puts into effect. It does for a branch what a
     * {@link Commit} does for the warehouse.
     */
    public final class Draft implements NextVersions {
        private final BranchSnapshot start = head;
        private final Map<TableName, Version> versions = new HashMap<>();
        private final List<ObjectEdit> edits = new ArrayList<>();

        private Draft(ChangeSet changes) {
            for (TableEdit edit : changes.tables()) {
                Optional<String> next = edit.definition().map(unused -> build(edit));
                versions.put(edit.table(), new Version(start.entry(ObjectKind.TABLE, edit.source()), next));
                edits.add(new ObjectEdit(ObjectKind.TABLE, edit.table(), next));
            }
            edits.addAll(changes.objects());
        }

        @Override
        public Version version(TableName table) {
            return requireNonNull(versions.get(table));
        }

        @Override
        public Optional<StoredTable> base(TableEdit edit) {
            return start.table(edit.source());
        }

        public void apply() {
            head = start.with(edits);
        }

        private String build(TableEdit edit) {
            String location = "draft " + start.drafts().size();
            start.drafts().put(location, DraftTable.after(edit, edit.startsAfresh() ? Optional.empty() : base(edit)));
            return location;
        }
    }
}
