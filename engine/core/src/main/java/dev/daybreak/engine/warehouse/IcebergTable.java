package dev.daybreak.engine.warehouse;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** One version of a table, as its Iceberg metadata gives it. */
final class IcebergTable implements StoredTable {
    /** The property that names the warehouse's root, as it was when the table's manifests were written. */
    static final String LISTED_UNDER = "daybreak.listed-under";

    /**
     * After this many look-ups of single partitions, all manifests are read once into an index. A daily run stays below
     * the limit and reads only the manifests that it needs, while a write to thousands of partitions looks up each.
     */
    private static final int LOOKUPS_WITHOUT_INDEX = 100;

    private final AtomicInteger lookups = new AtomicInteger();
    private final Supplier<ListMultimap<Partition, MetadataFiles.ManifestEntry>> byPartition =
            Suppliers.memoize(() -> Multimaps.index(
                    search(PartitionFilter.ALL).iterator(),
                    entry -> entry.file().partition()));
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

    /**
     * Whether other engines can follow the manifests. They cannot if these name the place from which the warehouse was
     * moved or copied, or come from release 0.1.0, which left the maps of statistics null. Daybreak itself reads both.
     */
    boolean suitsOutsideReaders() {
        return files.folder().root().toString().equals(metadata.properties().get(LISTED_UNDER));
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
        return partitions
                .onlyPartition(definition.keyNames())
                .filter(unused -> lookups.incrementAndGet() > LOOKUPS_WITHOUT_INDEX)
                .map(only -> byPartition.get().get(only).stream())
                .orElseGet(() -> search(partitions));
    }

    private Stream<MetadataFiles.ManifestEntry> search(PartitionFilter partitions) {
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
