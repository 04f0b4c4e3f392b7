package dev.daybreak.engine.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.engine.ColumnRange;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ValueRange;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Data files as Iceberg's manifests describe them. */
final class IcebergFiles {
    private final PartitionSpec spec;

    // Each of these holds an Avro schema of some kilobytes, which the files that are made from them then share.
    private final PartitionData partition;
    private final DataFiles.Builder builder;

    /** For describing the files of one table, on one thread. */
    IcebergFiles(PartitionSpec spec) {
        this.spec = spec;
        this.partition = new PartitionData(spec.partitionType());
        this.builder = DataFiles.builder(spec);
    }

    DataFile dataFile(StoredFile file, String location) {
        List<Types.NestedField> keys = spec.partitionType().fields();
        for (int i = 0; i < keys.size(); i++) {
            String text =
                    requireNonNull(file.partition().values().get(keys.get(i).name()));
            partition.set(i, value(keys.get(i).type(), text));
        }
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        file.ranges().forEach((id, range) -> {
            Type type = spec.schema().findType(id);
            if (type != null) {
                lower.put(id, Conversions.toByteBuffer(type, value(type, range.least())));
                upper.put(id, Conversions.toByteBuffer(type, value(type, range.greatest())));
            }
        });
        // Iceberg lets a map of unknown figures be null or empty, but PyIceberg and Polars fail on null.
        Map<Integer, Long> unknown = Map.of();
        Metrics metrics = new Metrics(file.rows(), unknown, unknown, unknown, unknown, lower, upper);
        return builder.withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withPartition(partition)
                .withFileSizeInBytes(file.bytes())
                .withMetrics(metrics)
                .build();
    }

    static StoredFile storedFile(DataFile file, PartitionSpec spec) {
        List<Types.NestedField> keys = spec.partitionType().fields();
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            values.put(
                    keys.get(i).name(),
                    text(keys.get(i).type(), file.partition().get(i, Object.class)));
        }
        Map<Integer, ByteBuffer> lower = requireNonNullElse(file.lowerBounds(), Map.of());
        Map<Integer, ByteBuffer> upper = requireNonNullElse(file.upperBounds(), Map.of());
        Map<Integer, ColumnRange> ranges = new HashMap<>();
        lower.forEach((id, least) -> {
            Type type = spec.schema().findType(id);
            ByteBuffer greatest = upper.get(id);
            if (type != null && greatest != null) {
                ranges.put(id, new ColumnRange(text(type, least), text(type, greatest)));
            }
        });
        return new StoredFile(
                WarehouseFolder.relative(file.location()),
                new Partition(values),
                file.recordCount(),
                file.fileSizeInBytes(),
                Map.copyOf(ranges));
    }

    /** False only if, by the range of its first partition key, a manifest can hold none of the partitions. */
    static boolean mayHold(ManifestFile manifest, PartitionSpec spec, PartitionFilter partitions) {
        if (spec.isUnpartitioned()) {
            return true;
        }
        Types.NestedField key = spec.partitionType().fields().get(0);
        ManifestFile.PartitionFieldSummary summary = manifest.partitions().get(0);
        if (summary.lowerBound() == null) {
            return true;
        }
        ValueRange range = new ValueRange(
                text(key.type(), summary.lowerBound()),
                true,
                text(key.type(), summary.upperBound()),
                true,
                key.type() instanceof Types.IntegerType || key.type() instanceof Types.LongType);
        return partitions.overlaps(PartitionFilter.where(key.name(), range));
    }

    private static Object value(Type type, String text) {
        return switch (type.typeId()) {
            case STRING -> text;
            case TIMESTAMP -> Literal.of(text).to(type).value();
            default -> Conversions.fromPartitionString(type, text);
        };
    }

    private static String text(Type type, Object value) {
        Object decoded = value instanceof ByteBuffer bytes ? Conversions.fromByteBuffer(type, bytes) : value;
        return Transforms.identity().toHumanString(type, decoded);
    }
}
