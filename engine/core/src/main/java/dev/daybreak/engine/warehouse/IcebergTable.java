package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** One version of a table, as its Iceberg metadata gives it. */
final class IcebergTable implements StoredTable {
    private final TableMetadata metadata;
    private final MetadataFiles files;
    private final TableDefinition definition;

    IcebergTable(TableName name, TableMetadata metadata, MetadataFiles files) {
        this.metadata = metadata;
        this.files = files;
        this.definition = IcebergSchemas.definition(name, metadata);
    }

    TableMetadata metadata() {
        return metadata;
    }

    @Override
    public TableDefinition definition() {
        return definition;
    }

    @Override
    public Stream<StoredFile> files(PartitionFilter partitions) {
        return entries(partitions).map(MetadataFiles.ManifestEntry::file);
    }

    Stream<MetadataFiles.ManifestEntry> entries(PartitionFilter partitions) {
        Snapshot snapshot = metadata.currentSnapshot();
        if (snapshot == null) {
            return Stream.empty();
        }
        if (!snapshot.deleteManifests(files.io()).isEmpty()) {
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    definition.name() + " has Iceberg delete files from another engine; rewrite its data files there");
        }
        return snapshot.dataManifests(files.io()).stream()
                .filter(manifest -> IcebergFiles.mayHold(manifest, metadata.spec(), partitions))
                .flatMap(manifest -> files.entries(manifest, metadata).stream())
                .filter(entry -> partitions.matches(entry.file().partition()));
    }
}
