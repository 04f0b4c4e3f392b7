package dev.daybreak.engine.warehouse;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.daybreak.engine.Privacy;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;

/**
 * Writes the metadata of one table's next version. Iceberg commits into this object, which only remembers the result;
 * the version takes effect when a {@link Commit} points the catalog at it.
 *
 * <p>A version holds one snapshot, and {@link ManifestMerging} keeps its manifests few, so the cost does not grow with
 * the table's age. Earlier versions are found through the {@link CommitLog}.
 */
final class TableVersionWriter implements TableOperations {
    private static final Map<String, String> STORAGE = Map.of(
            TableProperties.MANIFEST_MERGE_ENABLED, "false",
            TableProperties.MANIFEST_TARGET_SIZE_BYTES, Long.toString(ManifestMerging.FULL_BYTES),
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "1",
            TableProperties.GC_ENABLED, "false");

    // Iceberg polls its own pools every 10 ms, which would be most of the time of a small commit.
    private static final ExecutorService SAME_THREAD = MoreExecutors.newDirectExecutorService();

    /** @param files the metadata files that are new in the version, relative to the root */
    record Written(String location, Set<String> files) {}

    private final MetadataFiles files;
    private final FolderFileIO io;
    private final String tableFolder;
    private TableMetadata metadata;

    private TableVersionWriter(MetadataFiles files, String tableFolder, TableMetadata metadata) {
        this.files = files;
        this.io = new FolderFileIO(files.folder());
        this.tableFolder = tableFolder;
        this.metadata = metadata;
    }

    /** Applies writes to a stored table, or without one to a new table. */
    static Written write(
            MetadataFiles files, Optional<IcebergTable> base, TableDefinition table, List<PartitionWrite> writes) {
        String tableFolder = WarehouseFolder.folderOf(table.name());
        Privacy.createFolder(files.folder().resolve(tableFolder + "/metadata"));
        String location = files.folder().location(tableFolder);
        TableVersionWriter writer = new TableVersionWriter(
                files,
                tableFolder,
                base.map(stored -> redefined(stored, table, location)).orElseGet(() -> created(table, location)));
        List<MetadataFiles.ManifestEntry> removed =
                base.map(stored -> replaced(stored, writes)).orElse(List.of());
        List<StoredFile> added =
                writes.stream().flatMap(write -> write.added().stream()).toList();
        if (base.filter(IcebergTable::suitsOutsideReaders).isPresent()) {
            writer.swapFiles(removed, added);
        } else {
            List<StoredFile> kept = base.map(stored -> kept(stored, removed)).orElse(List.of());
            writer.listAfresh(Stream.concat(kept.stream(), added.stream()).toList());
        }
        String version = writer.metadataFileLocation(
                "%05d-%s.metadata.json".formatted(writer.metadata.lastSequenceNumber(), UUID.randomUUID()));
        files.write(writer.metadata, version, writer.io);
        return new Written(version, writer.io.written());
    }

    private static TableMetadata created(TableDefinition table, String location) {
        Schema schema = IcebergSchemas.schema(table);
        return TableMetadata.buildFromEmpty(2)
                .assignUUID()
                .setLocation(location)
                .setCurrentSchema(schema, table.lastId())
                .setDefaultPartitionSpec(IcebergSchemas.spec(table, schema))
                .setDefaultSortOrder(SortOrder.unsorted())
                .setProperties(STORAGE)
                .setProperties(IcebergSchemas.properties(table))
                .build();
    }

    private static TableMetadata redefined(IcebergTable stored, TableDefinition table, String location) {
        if (stored.definition().equals(table) && stored.metadata().location().equals(location)) {
            return stored.metadata();
        }
        return TableMetadata.buildFrom(stored.metadata())
                .setLocation(location)
                .setCurrentSchema(IcebergSchemas.schema(table), table.lastId())
                .removeProperties(IcebergSchemas.properties(stored.definition()).keySet())
                .setProperties(IcebergSchemas.properties(table))
                .build();
    }

    private static List<MetadataFiles.ManifestEntry> replaced(IcebergTable stored, List<PartitionWrite> writes) {
        Set<Partition> cleared = writes.stream()
                .filter(write -> !write.keepsStoredFiles())
                .map(PartitionWrite::partition)
                .collect(toSet());
        List<MetadataFiles.ManifestEntry> replaced = new ArrayList<>();
        if (!cleared.isEmpty()) {
            stored.entries(
                            cleared.size() == 1
                                    ? PartitionFilter.of(cleared.iterator().next())
                                    : PartitionFilter.ALL)
                    .filter(entry -> cleared.contains(entry.file().partition()))
                    .forEach(replaced::add);
        }
        writes.stream()
                .filter(write -> !write.removed().isEmpty())
                .forEach(write -> replaced.addAll(takenBack(stored, write)));
        return replaced;
    }

    private static List<MetadataFiles.ManifestEntry> takenBack(IcebergTable stored, PartitionWrite write) {
        List<MetadataFiles.ManifestEntry> found = stored.entries(PartitionFilter.of(write.partition()))
                .filter(entry -> write.removed().contains(entry.file().path()))
                .toList();
        if (found.size() < write.removed().size()) {
            throw new ConflictException(stored.definition().name(), "was rewritten while rows were being taken back");
        }
        return found;
    }

    private static List<StoredFile> kept(IcebergTable stored, List<MetadataFiles.ManifestEntry> removed) {
        return stored.entries(PartitionFilter.ALL)
                .filter(not(Set.copyOf(removed)::contains))
                .map(MetadataFiles.ManifestEntry::file)
                .toList();
    }

    /**
     * Lists all files in new manifests, for a new table or one whose old manifests would mislead other engines. An
     * ordinary swap would copy the old entries, even those of the files that it removes.
     */
    private void listAfresh(List<StoredFile> all) {
        metadata = TableMetadata.buildFrom(metadata)
                .removeRef(SnapshotRef.MAIN_BRANCH)
                .removeSnapshots(metadata.snapshots())
                .setProperties(STORAGE)
                .setProperties(
                        Map.of(IcebergTable.LISTED_UNDER, files.folder().root().toString()))
                .build();
        swapFiles(List.of(), all);
    }

    private void swapFiles(List<MetadataFiles.ManifestEntry> removed, List<StoredFile> added) {
        if (removed.isEmpty() && added.isEmpty()) {
            return;
        }
        PartitionSpec spec = metadata.spec();
        OverwriteFiles overwrite =
                asTable().newOverwrite().scanManifestsWith(SAME_THREAD).writeManifestsWith(SAME_THREAD, 1);
        var descriptions = new IcebergFiles(spec);
        removed.forEach(entry -> overwrite.deleteFile(descriptions.dataFile(entry.file(), entry.location())));
        List<DataFile> additions = added.stream()
                .map(file -> descriptions.dataFile(file, files.folder().location(file.path())))
                .toList();
        additions.forEach(overwrite::addFile);
        overwrite.commit();
        manifests().stream()
                .filter(manifest ->
                        manifest.snapshotId() == metadata.currentSnapshot().snapshotId()
                                && manifest.addedFilesCount() == additions.size()
                                && manifest.existingFilesCount() == 0)
                .forEach(manifest -> files.remember(manifest, additions, spec));
        mergeManifests();
        long current = metadata.currentSnapshot().snapshotId();
        metadata = metadata.removeSnapshotsIf(snapshot -> snapshot.snapshotId() != current);
    }

    private void mergeManifests() {
        List<ManifestFile> due = ManifestMerging.due(manifests());
        if (due.isEmpty()) {
            return;
        }
        String supersededList = metadata.currentSnapshot().manifestListLocation();
        asTable()
                .rewriteManifests()
                .scanManifestsWith(SAME_THREAD)
                .rewriteIf(due::contains)
                .clusterBy(file -> "all together")
                .commit();
        // No version will ever name what this commit wrote and has now replaced.
        Stream.concat(Stream.of(supersededList), due.stream().map(ManifestFile::path))
                .filter(location -> io.written().contains(WarehouseFolder.relative(location)))
                .forEach(io::deleteFile);
    }

    private List<ManifestFile> manifests() {
        return metadata.currentSnapshot().dataManifests(io);
    }

    private Table asTable() {
        return new BaseTable(this, tableFolder, report -> {});
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadata = next;
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return files.folder().location(tableFolder + "/metadata/" + fileName);
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
