package dev.daybreak.engine.warehouse;

import static java.util.Objects.requireNonNull;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.nio.file.Files;
import java.sql.Connection;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A change set whose new table versions are on disk, waiting for the catalog to point at them. */
public final class Commit implements NextVersions {
    private final MetadataFiles files;
    private final VersionWrites writes;
    private final Checksums checksums;
    private final Clock clock;
    private final ChangeSet changes;
    private final boolean expiry;
    private final Map<TableName, Version> versions = new HashMap<>();

    /** Of the change set's files, and of the metadata that was written for them. */
    private final Map<String, Checksum> newFiles;

    Commit(
            MetadataFiles files,
            VersionWrites writes,
            Checksums checksums,
            Clock clock,
            ChangeSet changes,
            boolean expiry) {
        this.checksums = checksums;
        this.newFiles = new HashMap<>(changes.checksums());
        this.files = files;
        this.writes = writes;
        this.clock = clock;
        this.changes = changes;
        this.expiry = expiry;
    }

    /**
     * Swaps the catalog's pointers in the caller's transaction, which must be READ COMMITTED. Until that ends, no other
     * commit can start, so call this before taking other locks, and end the transaction soon.
     *
     * @throws ConflictException if the work must be done again
     */
    public Publication apply(Connection connection) {
        Jdbc jdbc = new Jdbc(connection);
        Catalog catalog = new Catalog(jdbc);
        long number = catalog.beginCommit();
        Publication publication = Conflicts.examine(changes, new CommitLog(jdbc), number - 1);
        // All are rebased before any is swapped, since a rename builds on another name's present version.
        rebase(catalog);
        new ChecksumTable(jdbc).save(newFiles);
        for (TableEdit edit : changes.tables()) {
            Version version = requireNonNull(versions.get(edit.table()));
            Optional<String> previous = edit.source().equals(edit.table())
                    ? version.base()
                    : catalog.present(ObjectKind.TABLE, edit.table());
            if (previous.isPresent() || version.next().isPresent()) {
                catalog.swapTable(edit.table(), previous, version.next());
                log(
                        jdbc,
                        number,
                        edit.table(),
                        ObjectKind.TABLE,
                        previous,
                        edit.written(),
                        summary(edit, previous.isPresent()));
                recordAges(new PartitionAges(jdbc), edit, version);
            }
        }
        for (ObjectEdit edit : changes.objects()) {
            Optional<String> previous = catalog.present(edit.kind(), edit.name());
            catalog.apply(edit);
            PartitionFilter written = edit.kind().isRelation() && !previous.equals(edit.definition())
                    ? PartitionFilter.ALL
                    : PartitionFilter.NONE;
            log(
                    jdbc,
                    number,
                    edit.name(),
                    edit.kind(),
                    previous,
                    written,
                    edit.definition().isPresent() ? "defined" : "dropped");
        }
        return publication;
    }

    @Override
    public Version version(TableName table) {
        return requireNonNull(versions.get(table));
    }

    @Override
    public Optional<StoredTable> base(TableEdit edit) {
        return version(edit.table()).base().map(location -> files.table(edit.source(), location));
    }

    /**
     * Keeps the version that this commit has built for a table without making it the present one. It can be read
     * through {@link Warehouse#version} for as long as a replaced version can.
     *
     * @param number that of the commit which published the rest of the change set, in the same transaction
     */
    public void setAside(Connection connection, TableName table, long number) {
        new ChecksumTable(new Jdbc(connection)).save(newFiles);
        log(
                new Jdbc(connection),
                CommitLog.aside(number),
                table,
                ObjectKind.TABLE,
                version(table).next(),
                PartitionFilter.NONE,
                "set aside");
    }

    private String summary(TableEdit edit, boolean existed) {
        return changes.tables().stream()
                .filter(other -> edit.definition().isEmpty()
                        && !other.equals(edit)
                        && other.source().equals(edit.table()))
                .map(renamed -> "renamed to " + renamed.table())
                .findFirst()
                .orElseGet(() -> edit.summary(existed));
    }

    /** Builds each table's next version on its present one, unless that has been done. */
    void rebase(Catalog catalog) {
        for (TableEdit edit : changes.tables()) {
            Optional<String> present = catalog.present(ObjectKind.TABLE, edit.source());
            Version built = versions.get(edit.table());
            boolean reusable = built != null && (built.base().equals(present) || edit.startsAfresh());
            versions.put(
                    edit.table(),
                    new Version(present, built != null && reusable ? built.next() : build(edit, present)));
        }
    }

    private Optional<String> build(TableEdit edit, Optional<String> present) {
        for (StoredFile file : edit.files()) {
            if (!Files.exists(files.folder().resolve(file.path()))) {
                throw new ConflictException(edit.table(), "has lost its staged file " + file.path());
            }
        }
        if (expiry) {
            present.ifPresent(location ->
                    requireUnspared(edit, files.table(edit.source(), location).definition()));
        }
        if (edit.definition().isEmpty()) {
            return Optional.empty();
        }
        TableVersionWriter.Written written = writes.write(edit, present);
        newFiles.putAll(checksums.take(written.files()));
        return Optional.of(written.location());
    }

    /**
     * Refuses an expiry if somebody has disabled the lifecycle since it was planned. That statement writes no rows, so
     * the usual search for conflicts would not find it.
     */
    private static void requireUnspared(TableEdit expiry, TableDefinition present) {
        if (present.spares(Partition.WHOLE_TABLE)
                || partitions(expiry, PartitionWrite.Kind.DROP).stream().anyMatch(present::spares)) {
            throw new ConflictException(expiry.table(), "had its lifecycle disabled meanwhile");
        }
    }

    private void recordAges(PartitionAges ages, TableEdit edit, Version version) {
        TableName table = edit.table();
        List<Partition> dropped = partitions(edit, PartitionWrite.Kind.DROP);
        if (expiry) {
            ages.markExpired(table, edit.definition().isPresent() ? dropped : List.of(Partition.WHOLE_TABLE));
        } else if (edit.replaces() || version.base().isEmpty()) {
            ages.forget(table);
            version.next().ifPresent(location -> ages.written(table, allPartitions(edit, location), clock.instant()));
        } else {
            ages.forget(table, dropped);
            ages.written(
                    table,
                    partitions(edit, PartitionWrite.Kind.APPEND, PartitionWrite.Kind.OVERWRITE),
                    clock.instant());
        }
    }

    private List<Partition> allPartitions(TableEdit edit, String location) {
        if (!edit.definition().orElseThrow().schema().isPartitioned()) {
            return List.of(Partition.WHOLE_TABLE);
        }
        return files.table(edit.table(), location)
                .files(PartitionFilter.ALL)
                .map(StoredFile::partition)
                .distinct()
                .toList();
    }

    private static List<Partition> partitions(TableEdit edit, PartitionWrite.Kind... kinds) {
        return edit.writes().stream()
                .filter(write -> List.of(kinds).contains(write.kind()))
                .map(PartitionWrite::partition)
                .toList();
    }

    private void log(
            Jdbc jdbc,
            long number,
            TableName name,
            ObjectKind kind,
            Optional<String> previous,
            PartitionFilter written,
            String summary) {
        new CommitLog(jdbc)
                .add(new LogEntry(
                        number,
                        name,
                        kind,
                        previous,
                        true,
                        changes.id(),
                        clock.instant(),
                        changes.author(),
                        changes.bizdate(),
                        expiry,
                        written,
                        summary));
    }
}
