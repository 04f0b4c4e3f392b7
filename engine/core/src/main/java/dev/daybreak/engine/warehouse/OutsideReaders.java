package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.TableMetadata;

/**
 * The warehouse as other Iceberg engines see it: the published version of each table. Whatever is held, set aside,
 * tried or temporary is in no version that the catalog points to, and so cannot be reached from here.
 */
public final class OutsideReaders {
    /** The name under which the tables are registered in the JDBC catalog. */
    public static final String CATALOG_NAME = "daybreak";

    /** The namespace of the project's own tables. */
    public static final String OWN_NAMESPACE = Catalog.OWN_NAMESPACE;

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

    /** Whether a name is that of a table, a view or an external table. Letter case does not matter. */
    public Optional<ObjectKind> kindOf(String namespace, String name) {
        return entries(inside(namespace, name)).keySet().stream()
                .filter(ObjectKind::isRelation)
                .findFirst();
    }

    /**
     * A table's present version, whose files are first {@linkplain #relist listed again} if they must be.
     *
     * @throws DaybreakException if its metadata is damaged
     */
    public Optional<TableMetadata> metadata(String namespace, String name) {
        TableName table = inside(namespace, name);
        Optional<IcebergTable> present = present(table);
        if (present.isPresent() && !present.get().suitsOutsideReaders()) {
            relist(table);
            present = present(table);
        }
        return present.map(IcebergTable::metadata);
    }

    /**
     * Writes new manifests for the tables whose own would mislead other engines, as after a move. No row changes.
     *
     * @return the tables that got new ones
     */
    public List<TableName> relist() {
        List<TableName> relisted = new ArrayList<>();
        locations().forEach((table, location) -> {
            if (warehouse.guard().damageOf(table, location).isEmpty()
                    && !warehouse.files().table(table, location).suitsOutsideReaders()) {
                relist(table);
                relisted.add(table);
            }
        });
        return relisted;
    }

    /**
     * Publishes an edit that changes nothing, since any commit to such a table writes its manifests afresh. It is
     * synchronized so that several readers who ask at once cause only one commit.
     */
    private synchronized void relist(TableName name) {
        long commit = warehouse.snapshot().commit();
        Optional<TableDefinition> definition =
                present(name).filter(table -> !table.suitsOutsideReaders()).map(IcebergTable::definition);
        if (definition.isEmpty()) {
            return;
        }
        try {
            warehouse.publish(new ChangeSet(
                    UUID.randomUUID(),
                    commit,
                    "catalog",
                    Optional.empty(),
                    Map.of(),
                    List.of(new TableEdit(name, definition, definition, false, List.of())),
                    List.of(),
                    List.of(),
                    Map.of()));
        } catch (ConflictException alteredOrDropped) {
            // The commit that came between has done the same work.
        }
    }

    private static TableName inside(String namespace, String name) {
        return Catalog.name(namespace.toLowerCase(Locale.ROOT), name);
    }

    private Optional<IcebergTable> present(TableName name) {
        return Optional.ofNullable(entries(name).get(ObjectKind.TABLE))
                .map(location -> warehouse.guard().open(name, location));
    }

    private Map<ObjectKind, String> entries(TableName name) {
        return Jdbc.with(warehouse.database(), jdbc -> new Catalog(jdbc).entries(name, Catalog.NOW));
    }

    private Map<TableName, String> locations() {
        return Jdbc.with(
                warehouse.database(), jdbc -> new TreeMap<>(new Catalog(jdbc).entries(ObjectKind.TABLE, Catalog.NOW)));
    }
}
