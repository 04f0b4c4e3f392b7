package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.groupingBy;

import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** What other Iceberg engines need in order to read the tables. */
public final class OutsideReaders {
    /** The name under which the tables are registered in the JDBC catalog. */
    public static final String CATALOG_NAME = "daybreak";

    /** A table under the name that other engines know it by, and its present metadata file. */
    public record Table(String namespace, String name, String metadataLocation) {}

    private final Warehouse warehouse;

    public OutsideReaders(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** In order of name. */
    public List<Table> tables() {
        return locations().entrySet().stream()
                .map(table -> new Table(
                        Catalog.namespace(table.getKey()), table.getKey().name(), table.getValue()))
                .toList();
    }

    /**
     * Rewrites the metadata of tables that still name the place from which the warehouse was moved or copied. Daybreak
     * itself does not need that, but other engines follow locations as they stand.
     *
     * @return the tables that were rewritten
     */
    public List<TableName> relocate() {
        List<TableName> moved = locations().entrySet().stream()
                .filter(table -> warehouse
                        .guard()
                        .damageOf(table.getKey(), table.getValue())
                        .isEmpty())
                .filter(table -> namesOtherPlace(table.getKey(), table.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        moved.forEach(this::relocate);
        return moved;
    }

    private boolean namesOtherPlace(TableName name, String location) {
        WarehouseFolder folder = warehouse.files().folder();
        return !folder.holds(location)
                || warehouse
                        .files()
                        .table(name, location)
                        .entries(PartitionFilter.ALL)
                        .anyMatch(entry -> !folder.holds(entry.location()));
    }

    private void relocate(TableName name) {
        WarehouseSnapshot snapshot = warehouse.snapshot();
        snapshot.table(name).ifPresent(table -> {
            List<PartitionWrite> sameFiles =
                    table.files(PartitionFilter.ALL).collect(groupingBy(StoredFile::partition)).entrySet().stream()
                            .map(files ->
                                    new PartitionWrite(files.getKey(), PartitionWrite.Kind.COMPACT, files.getValue()))
                            .toList();
            Optional<TableDefinition> definition = Optional.of(table.definition());
            warehouse.publish(new ChangeSet(
                    UUID.randomUUID(),
                    snapshot.commit(),
                    "relocation",
                    Optional.empty(),
                    Map.of(),
                    List.of(new TableEdit(name, definition, definition, false, sameFiles)),
                    List.of(),
                    List.of(),
                    Map.of()));
        });
    }

    private Map<TableName, String> locations() {
        return Jdbc.with(
                warehouse.database(), jdbc -> new TreeMap<>(new Catalog(jdbc).entries(ObjectKind.TABLE, Catalog.NOW)));
    }
}
