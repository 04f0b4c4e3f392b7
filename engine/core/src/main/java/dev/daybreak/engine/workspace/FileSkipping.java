package dev.daybreak.engine.workspace;

import com.google.common.base.Suppliers;
import dev.daybreak.engine.ColumnRange;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.prune.Pruning;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.table.ValueRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Leaves out the files whose least and greatest values show that a scan needs none of their rows. {@link Pruning}
 * already works out which conditions reach a scan, but only for partition keys. So it is given a copy of the plan in
 * which every column is declared a key.
 */
final class FileSkipping {
    private final Supplier<Pruning> byAnyColumn;

    FileSkipping(Relation relation) {
        byAnyColumn = Suppliers.memoize(() -> Pruning.of(Trees.rewrite(relation, FileSkipping::withAllColumnsAsKeys)));
    }

    PartitionFilter conditions(Relation.Scan scan) {
        return byAnyColumn.get().conditions(scan);
    }

    List<StoredFile> needed(Relation.Scan scan, List<FileColumn> columns, List<StoredFile> files) {
        // For a single file, the engine's own skipping of row groups does as well.
        if (files.size() < 2 || files.stream().allMatch(file -> file.ranges().isEmpty())) {
            return files;
        }
        PartitionFilter wanted = byAnyColumn.get().partitions(scan);
        return files.stream()
                .filter(file -> wanted.overlaps(valuesIn(file, columns)))
                .toList();
    }

    private static PartitionFilter valuesIn(StoredFile file, List<FileColumn> columns) {
        List<PartitionFilter.Condition> conditions = new ArrayList<>();
        for (FileColumn column : columns) {
            ColumnRange range = file.ranges().get(column.id());
            if (range != null) {
                conditions.add(new PartitionFilter.Condition(
                        column.name(),
                        new ValueRange(
                                range.least(),
                                true,
                                range.greatest(),
                                true,
                                column.type().isNumeric())));
            }
        }
        return new PartitionFilter(List.of(new PartitionFilter.Alternative(conditions)));
    }

    private static Relation withAllColumnsAsKeys(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            TableSchema keysOnly =
                    new TableSchema(scan.table().name(), List.of(), scan.table().allColumns());
            return new Relation.Scan(scan.id(), keysOnly, scan.fields(), scan.position());
        }
        return relation;
    }
}
