package dev.daybreak.engine.warehouse;

import dev.daybreak.engine.Background;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/**
 * A folder of Iceberg tables, with its catalog in the state database. Any number of threads and processes may use one
 * at a time. Work is done in a {@link Transaction}, whose {@link ChangeSet} is then published or discarded.
 */
public final class Warehouse implements TableStore {
    private final WarehouseFolder folder;
    private final MetadataFiles files;
    private final VersionWrites versionWrites;
    private final ReadGuard guard;
    private final DataSource database;
    private final Clock clock;
    private final AtomicLong lastCommitSeen = new AtomicLong();

    private Warehouse(WarehouseFolder folder, DataSource database, Clock clock) {
        this.folder = folder;
        this.files = new MetadataFiles(folder);
        this.versionWrites = new VersionWrites(files);
        this.guard = new ReadGuard(files, new Checksums(folder, database, clock), clock);
        this.database = database;
        this.clock = clock;
    }

    /**
     * Opens a warehouse, creating it at first use. Refuses a folder and a database that do not belong together.
     *
     * @param stateFolder where the database keeps its files, if it is embedded and so can be copied with a project
     */
    public static Warehouse open(Path root, DataSource database, Optional<Path> stateFolder, Clock clock) {
        Disk.createFolder(root);
        WarehouseFolder folder = new WarehouseFolder(Disk.unchecked(root::toRealPath));
        Pairing.establish(database, folder.root(), stateFolder);
        Privacy.createFolder(folder.staging());
        return new Warehouse(folder, database, clock);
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
        // The pin comes first, with a number that cannot be too high, so that no sweep falls between the two.
        Pin pin = new Pin(folder, lastCommitSeen.get());
        try {
            WarehouseSnapshot snapshot = snapshot();
            lastCommitSeen.accumulateAndGet(snapshot.commit(), Math::max);
            return new Transaction(snapshot, pin, Optional.of(guard), Optional.empty());
        } catch (RuntimeException | Error e) {
            pin.close();
            throw e;
        }
    }

    /**
     * Writes ahead only while this is the process's one transaction. Others would compete for the processor, and might
     * commit to the same table first, which would waste the work.
     */
    @Override
    public Background<?> writeAhead(Transaction transaction, Optional<LocalDate> bizdate) {
        List<TableEdit> edits = Pin.countOwn(folder) == 1 ? transaction.smallEdits(bizdate) : List.of();
        return Background.run(() -> edits.forEach(edit -> versionWrites.writeAhead(
                edit, Jdbc.with(database, jdbc -> new Catalog(jdbc).present(ObjectKind.TABLE, edit.source())))));
    }

    /**
     * Does the slow part of publishing, so that the caller's transaction stays short. Nothing changes for others.
     *
     * @throws ConflictException if the work must be done again
     */
    public Commit prepare(ChangeSet changes) {
        return prepare(changes, false);
    }

    Commit prepare(ChangeSet changes, boolean expiry) {
        Commit commit = new Commit(files, versionWrites, checksums(), clock, changes, expiry);
        return Jdbc.with(database, jdbc -> {
            commit.rebase(new Catalog(jdbc));
            return commit;
        });
    }

    /** Publishes in a transaction of its own, for changes that concern no scheduler. */
    public Publication publish(ChangeSet changes) {
        return apply(prepare(changes));
    }

    Publication apply(Commit commit) {
        return Jdbc.inTransaction(database, jdbc -> commit.apply(jdbc.connection()));
    }

    /** Waits for any commit in progress, so the answer also settles one whose outcome was lost with its connection. */
    public boolean isPublished(ChangeSet changes) {
        return Jdbc.inTransaction(database, jdbc -> {
            jdbc.number("SELECT last_commit FROM warehouse FOR SHARE");
            return new CommitLog(jdbc).has(changes);
        });
    }

    /**
     * Makes sure that a change set that was held back can still be published.
     *
     * @throws DaybreakException if one of its files is damaged, or the metadata of a table that it writes to
     */
    public void checkHeld(ChangeSet changes) {
        guard.checkStaged(changes, file -> true);
        WarehouseSnapshot present = snapshot();
        changes.tables().stream()
                .filter(edit -> edit.origin().isPresent())
                .forEach(edit -> present.table(edit.source()));
    }

    /** Deletes the files that a change set staged, except those that its publication gave to tables. */
    public void discard(ChangeSet changes) {
        List<String> unused = changes.tables().isEmpty() || !isPublished(changes)
                ? changes.neededFiles().stream().map(NeededFile::path).toList()
                : changes.exports().stream()
                        .flatMap(export -> export.files().stream())
                        .toList();
        unused.stream()
                .filter(file -> file.contains(changes.id().toString()))
                .forEach(file -> Disk.delete(folder.resolve(file)));
    }

    /** Whether a table has this partition or one beneath it, with rows or without. */
    public boolean hasPartition(TableName table, Partition partition) {
        return snapshot()
                .table(table)
                .filter(stored -> stored.definition()
                        .keyNames()
                        .containsAll(partition.values().keySet()))
                .filter(stored -> partition.values().isEmpty()
                        || stored.files(PartitionFilter.of(partition)).findAny().isPresent())
                .isPresent();
    }

    @Override
    public List<ExpiredPartition> expired(TableName table, PartitionFilter asked) {
        return Jdbc.with(database, jdbc -> new PartitionAges(jdbc).expired(table)).stream()
                .filter(gone -> gone.partition().equals(Partition.WHOLE_TABLE) || asked.asksFor(gone.partition()))
                .toList();
    }

    @Override
    public Optional<Instant> writtenAt(TableName table, Partition partition) {
        return Jdbc.with(database, jdbc -> new PartitionAges(jdbc).writtenAt(table, partition));
    }

    @Override
    public Optional<StoredTable> version(TableName table, String location) {
        return Jdbc.with(database, jdbc -> new CommitLog(jdbc).keeps(table, location))
                ? Optional.of(guard.open(table, location))
                : Optional.empty();
    }

    @Override
    public List<LogEntry> log(TableName name) {
        return Jdbc.with(database, jdbc -> new CommitLog(jdbc).since(0, name)).stream()
                .filter(entry -> entry.kind().isRelation())
                .toList();
    }

    /** Keeps every version that can now be restored, until the pin is closed. */
    Pin pinHistory() {
        return new Pin(folder, 0);
    }

    WarehouseSnapshot snapshot() {
        return new CatalogSnapshot(database, guard, Jdbc.with(database, jdbc -> new Catalog(jdbc).lastCommit()));
    }

    ReadGuard guard() {
        return guard;
    }

    Checksums checksums() {
        return guard.checksums();
    }

    MetadataFiles files() {
        return files;
    }

    DataSource database() {
        return database;
    }
}
