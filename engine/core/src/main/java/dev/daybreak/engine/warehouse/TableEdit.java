package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The net effect of a transaction on one table name.
 *
 * @param origin the stored table that lives on under this name; empty if the table is new or gone
 * @param definition empty if the table is dropped
 * @param replaces whether anything else that has this name at publication is to go
 * @param writes one for each partition. A {@code COMPACT} may go before it, where a column's type was changed first.
 */
public record TableEdit(
        TableName table,
        Optional<TableDefinition> origin,
        Optional<TableDefinition> definition,
        boolean replaces,
        List<PartitionWrite> writes) {

    /** The partitions whose rows change. */
    public PartitionFilter written() {
        if (replaces || changesColumns()) {
            return PartitionFilter.ALL;
        }
        return rewritten();
    }

    /** The same, but a wider type, which keeps every value, does not count. */
    public PartitionFilter writtenApartFromWidening() {
        boolean converts = writes.stream().anyMatch(write -> write.kind() == PartitionWrite.Kind.COMPACT);
        return converts && !replaces && keepsColumnNames() ? rewritten() : written();
    }

    private PartitionFilter rewritten() {
        return PartitionWrite.partitionsOf(
                writes.stream().filter(PartitionWrite::changesRows).toList());
    }

    private boolean keepsColumnNames() {
        return origin.stream()
                .flatMap(old -> old.schema().allColumns().stream())
                .allMatch(column -> definition
                        .flatMap(next -> next.schema().column(column.name()))
                        .isPresent());
    }

    /** The partitions whose stored rows were copied or judged, which any other change to them makes wrong. */
    PartitionFilter reliedOn() {
        if (changesColumns() && !replaces && keepsColumnNames()) {
            // A partition that another commit adds would keep the old type.
            return PartitionFilter.ALL;
        }
        return PartitionWrite.partitionsOf(writes.stream()
                .filter(write -> write.kind() == PartitionWrite.Kind.COMPACT || write.guarded())
                .toList());
    }

    /** Whether nothing of a stored table lives on. */
    boolean startsAfresh() {
        return replaces && origin.isEmpty();
    }

    /** The name under which the table that lives on is stored. */
    TableName source() {
        return origin.map(TableDefinition::name).orElse(table);
    }

    /**
     * In words, for {@code history}.
     *
     * @param existed whether the name had a table when the edit was published
     */
    String summary(boolean existed) {
        if (definition.isEmpty()) {
            return "dropped";
        }
        List<String> parts = new ArrayList<>();
        if (!source().equals(table)) {
            parts.add("renamed from " + source());
        } else if (!existed) {
            parts.add("created");
        } else if (origin.isEmpty() && replaces) {
            parts.add("replaced");
        } else if (origin.isPresent() && !origin.equals(definition)) {
            parts.add("altered");
        }
        writes.stream()
                .collect(groupingBy(PartitionWrite::kind, TreeMap::new, toList()))
                .values()
                .forEach(ofOneKind -> parts.add(PartitionWrite.summary(ofOneKind)));
        return parts.isEmpty() ? "changed nothing" : String.join(", ", parts);
    }

    List<StoredFile> files() {
        return writes.stream().flatMap(write -> write.added().stream()).toList();
    }

    /** Exactly one write for each partition. */
    List<PartitionWrite> netWrites() {
        Map<Partition, PartitionWrite> net = new LinkedHashMap<>();
        writes.forEach(write -> net.merge(write.partition(), write, PartitionWrite::then));
        return List.copyOf(net.values());
    }

    /** What is left of the edit if the rows of some partitions are to stay as they are. */
    Optional<TableEdit> sparing(PartitionFilter spared) {
        if (replaces) {
            return Optional.empty();
        }
        List<PartitionWrite> left = writes.stream()
                .filter(write -> write.kind() == PartitionWrite.Kind.COMPACT || !spared.matches(write.partition()))
                .toList();
        return left.isEmpty() && origin.equals(definition)
                ? Optional.empty()
                : Optional.of(new TableEdit(table, origin, definition, false, left));
    }

    // Adding a column alters nothing that was read before, so it does not count.
    private boolean changesColumns() {
        return origin.isPresent()
                && definition.isPresent()
                && !definition.get().fileColumns().containsAll(origin.get().fileColumns());
    }
}
