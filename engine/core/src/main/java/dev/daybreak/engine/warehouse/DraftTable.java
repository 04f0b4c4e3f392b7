package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A version that exists only in a {@link Branch}.
 *
 * @param replaced the files of each partition that is not as {@code base} has it; none if it is gone
 */
record DraftTable(TableDefinition definition, Optional<StoredTable> base, Map<Partition, List<StoredFile>> replaced)
        implements StoredTable {

    static DraftTable withoutRows(TableDefinition definition) {
        return new DraftTable(definition, Optional.empty(), Map.of());
    }

    /** What {@link TableVersionWriter} would make of an edit. */
    static DraftTable after(TableEdit edit, Optional<StoredTable> base) {
        Optional<DraftTable> draft = base.filter(DraftTable.class::isInstance).map(DraftTable.class::cast);
        Map<Partition, List<StoredFile>> replaced =
                new HashMap<>(draft.map(DraftTable::replaced).orElse(Map.of()));
        for (PartitionWrite write : edit.netWrites()) {
            Stream<StoredFile> kept = base.filter(unused -> write.keepsStoredFiles()).stream()
                    .flatMap(table -> table.files(PartitionFilter.of(write.partition())))
                    .filter(file -> !write.removed().contains(file.path()));
            replaced.put(
                    write.partition(),
                    Stream.concat(kept, write.added().stream()).toList());
        }
        return new DraftTable(
                Conflicts.merge(edit, base.map(StoredTable::definition)),
                draft.map(DraftTable::base).orElse(base),
                replaced);
    }

    @Override
    public Stream<StoredFile> files(PartitionFilter partitions) {
        return Stream.concat(
                base.stream()
                        .flatMap(table -> table.files(partitions))
                        .filter(file -> !replaced.containsKey(file.partition())),
                partitions.valuesIn(replaced, definition.keyNames()).flatMap(List::stream));
    }
}
