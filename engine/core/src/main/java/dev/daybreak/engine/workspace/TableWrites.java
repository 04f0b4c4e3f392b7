package dev.daybreak.engine.workspace;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.warehouse.PartitionWrite;
import dev.daybreak.engine.warehouse.TableDefinition;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Stages rows for tables, and makes the staged files their partitions. */
final class TableWrites {
    private final Transaction transaction;
    private final Queries queries;

    TableWrites(Transaction transaction, Queries queries) {
        this.transaction = transaction;
        this.queries = queries;
    }

    /** Where to stage rows whose leading partition keys are fixed. */
    StageTarget target(TableDefinition table, Partition fixed) {
        List<String> dynamicKeys = table.schema().partitionColumns().stream()
                .map(Column::name)
                .filter(key -> !fixed.values().containsKey(key))
                .toList();
        return new StageTarget(
                transaction.scratch(),
                table.fileColumns(),
                dynamicKeys,
                table.schema().sortedBy());
    }

    /** Writes the partitions that the files belong to, and returns the number of rows. */
    long insert(WorkingTable table, Partition fixed, boolean overwrite, List<StagedFile> files) {
        byPartition(table.schema(), fixed, files).forEach((partition, staged) -> {
            List<StagedFile> withRows =
                    staged.stream().filter(file -> file.rows() > 0).toList();
            boolean marksEmptyPartition = withRows.isEmpty()
                    && table.schema().isPartitioned()
                    && (overwrite || table.files(PartitionFilter.of(partition)).isEmpty());
            table.write(
                    partition,
                    overwrite ? PartitionWrite.Kind.OVERWRITE : PartitionWrite.Kind.APPEND,
                    marksEmptyPartition ? staged : withRows);
        });
        return StagedFile.rowsIn(files);
    }

    /** Overwrites partitions with the files that belong to them, and empties those that have none. */
    void replace(WorkingTable table, List<Partition> partitions, List<StagedFile> files) {
        insert(table, Partition.WHOLE_TABLE, true, files);
        Set<Partition> filled =
                byPartition(table.schema(), Partition.WHOLE_TABLE, files).keySet();
        writeEmpty(
                table,
                partitions.stream()
                        .filter(partition -> !filled.contains(partition))
                        .toList(),
                true);
    }

    /**
     * Like {@link #replace}, for files with the same rows in other types. Only rows that the script wrote stay its
     * output.
     */
    void convert(WorkingTable table, List<Partition> partitions, List<StagedFile> files) {
        Map<Partition, List<StagedFile>> converted = byPartition(table.schema(), Partition.WHOLE_TABLE, files);
        for (Partition partition : partitions) {
            List<StagedFile> ofPartition =
                    converted.containsKey(partition) ? converted.get(partition) : List.of(emptyFile(table, partition));
            if (table.differsFromStored(partition)) {
                insert(table, partition, true, ofPartition);
            } else {
                table.convert(partition, ofPartition);
            }
        }
    }

    /** Makes partitions exist, and with {@code overwrite} removes their rows. */
    void writeEmpty(WorkingTable table, List<Partition> partitions, boolean overwrite) {
        if (partitions.isEmpty()) {
            return;
        }
        StagedFile empty = emptyFile(table, partitions.get(0));
        for (Partition partition : partitions) {
            Path copy = Disk.unchecked(() -> Files.copy(empty.path(), transaction.scratch()));
            insert(table, partition, overwrite, List.of(new StagedFile(copy, Map.of(), 0, empty.bytes(), Map.of())));
        }
    }

    private StagedFile emptyFile(WorkingTable table, Partition partition) {
        return queries.stage(scan(table.schema()), table, List.of(), target(table.definition(), partition))
                .get(0);
    }

    static Relation.Scan scan(TableSchema table) {
        List<Field> fields = new ArrayList<>();
        table.allColumns().forEach(column -> fields.add(new Field(fields.size(), column.name(), column.type())));
        return new Relation.Scan(0, table, fields, Position.NONE);
    }

    private static Map<Partition, List<StagedFile>> byPartition(
            TableSchema table, Partition fixed, List<StagedFile> files) {
        Map<Partition, List<StagedFile>> grouped = files.stream()
                .collect(groupingBy(
                        file -> partition(table, fixed, file),
                        () -> new TreeMap<>(Comparator.comparing(TableWrites::sortKey)),
                        Collectors.toList()));
        StageTarget.checkPartitions(grouped.size());
        return grouped;
    }

    private static String sortKey(Partition partition) {
        return String.join("\0", partition.values().values());
    }

    private static Partition partition(TableSchema table, Partition fixed, StagedFile file) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Column key : table.partitionColumns()) {
            String value = fixed.values().getOrDefault(key.name(), file.keys().get(key.name()));
            if (value == null || value.isEmpty()) {
                throw new DaybreakException(
                        ErrorCode.BAD_VALUE,
                        "the partition key %s of %s is %s in some rows; filter them out, or give them a value"
                                .formatted(key.name(), table.name(), value == null ? "NULL" : "''"));
            }
            values.put(key.name(), value);
        }
        return new Partition(values);
    }
}
