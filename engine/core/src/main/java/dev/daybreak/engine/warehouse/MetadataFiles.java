package dev.daybreak.engine.warehouse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.sql.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;

/** Reads and writes Iceberg's metadata. Its files never change, so what was read once is remembered, within bounds. */
final class MetadataFiles {
    private static final int TABLE_VERSIONS_REMEMBERED = 500;
    private static final int DATA_FILES_REMEMBERED = 2 * StageTarget.MOST_PARTITIONS;

    /** @param location exactly as the manifest has it, since Iceberg deletes by that */
    record ManifestEntry(String location, StoredFile file) {}

    private final WarehouseFolder folder;
    private final FileIO io;
    private final Cache<String, TableMetadata> versions = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(TABLE_VERSIONS_REMEMBERED)
            .build();
    private final Cache<String, List<ManifestEntry>> manifests = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(DATA_FILES_REMEMBERED)
            .<String, List<ManifestEntry>>weigher((location, entries) -> entries.size() + 1)
            .build();

    MetadataFiles(WarehouseFolder folder) {
        this.folder = folder;
        this.io = new FolderFileIO(folder);
    }

    FileIO io() {
        return io;
    }

    WarehouseFolder folder() {
        return folder;
    }

    IcebergTable table(TableName name, String location) {
        return new IcebergTable(name, version(location), this);
    }

    TableMetadata version(String location) {
        return versions.get(location, unused -> TableMetadataParser.read(io, location));
    }

    List<ManifestEntry> entries(ManifestFile manifest, TableMetadata table) {
        return manifests.get(manifest.path(), unused -> read(manifest, table));
    }

    /** Returns once the version, and all that was written beside it, is on disk. */
    void write(TableMetadata metadata, String location, FolderFileIO writer) {
        TableMetadataParser.write(metadata, writer.newOutputFile(location));
        writer.finish(Disk.parent(folder.resolve(WarehouseFolder.relative(location))));
        versions.put(
                location,
                TableMetadata.buildFrom(metadata)
                        .discardChanges()
                        .withMetadataLocation(location)
                        .build());
    }

    /** Saves reading back a manifest that this process has just written, which the next task is likely to need. */
    void remember(ManifestFile manifest, List<DataFile> content, PartitionSpec spec) {
        manifests.put(
                manifest.path(), content.stream().map(file -> entry(file, spec)).toList());
    }

    void forgetAll() {
        versions.invalidateAll();
        manifests.invalidateAll();
    }

    private List<ManifestEntry> read(ManifestFile manifest, TableMetadata table) {
        PartitionSpec spec = table.spec(manifest.partitionSpecId());
        try (ManifestReader<DataFile> reader = ManifestFiles.read(manifest, io, table.specsById())) {
            List<ManifestEntry> entries = new ArrayList<>();
            reader.forEach(file -> entries.add(entry(file, spec)));
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ManifestEntry entry(DataFile file, PartitionSpec spec) {
        return new ManifestEntry(file.location(), IcebergFiles.storedFile(file, spec));
    }
}
