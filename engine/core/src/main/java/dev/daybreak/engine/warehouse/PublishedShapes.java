package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.table.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The present definitions of all tables and views. While nothing is published, asking costs one small query. After
 * that only the names whose catalog entry has changed are read again, and none of their manifests. For any thread.
 */
public final class PublishedShapes {
    private record Entry(ObjectKind kind, TableName name, String text) {}

    private final Warehouse warehouse;
    private Optional<CatalogVersion> version = Optional.empty();
    private Map<Entry, Shape> byEntry = Map.of();
    private Map<TableName, Shape> byName = Map.of();

    public PublishedShapes(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /**
     * The very same map is returned until a definition changes, so a caller can keep what it has derived from it. A
     * table whose metadata cannot be read is there with {@link Shape#UNKNOWN}.
     */
    public Map<TableName, Shape> now() {
        return asOf(CatalogVersion.of(warehouse));
    }

    private synchronized Map<TableName, Shape> asOf(CatalogVersion latest) {
        if (version.filter(latest::equals).isEmpty() || byName.containsValue(Shape.UNKNOWN)) {
            readChanged();
            version = Optional.of(latest);
        }
        return byName;
    }

    @SuppressWarnings("try") // The transaction only keeps the metadata from being cleaned away meanwhile.
    private void readChanged() {
        Map<Entry, Shape> entries = new HashMap<>();
        try (Transaction pin = warehouse.begin()) {
            for (Entry entry : presentEntries()) {
                Shape known = byEntry.getOrDefault(entry, Shape.UNKNOWN);
                entries.put(entry, known.isUnknown() ? read(entry) : known);
            }
        }
        Map<TableName, Shape> names = new HashMap<>();
        entries.forEach((entry, shape) -> names.put(entry.name(), shape));
        byEntry = entries;
        byName = names.equals(byName) ? byName : Collections.unmodifiableMap(names);
    }

    private List<Entry> presentEntries() {
        return Jdbc.with(
                warehouse.database(),
                jdbc -> jdbc.query(
                        "SELECT * FROM warehouse_entry WHERE kind IN ('TABLE', 'EXTERNAL_TABLE', 'VIEW')",
                        row -> new Entry(
                                ObjectKind.valueOf(row.getString("kind")), Catalog.name(row), row.getString("entry"))));
    }

    private Shape read(Entry entry) {
        if (entry.kind() == ObjectKind.VIEW) {
            return new Shape(
                    Optional.empty(), Optional.of(WarehouseJson.read(entry.text(), View.class)), Optional.empty());
        }
        if (entry.kind() == ObjectKind.EXTERNAL_TABLE) {
            ExternalTable external = WarehouseJson.read(entry.text(), ExternalTable.class);
            return new Shape(Optional.of(external.schema()), Optional.empty(), Optional.of(external.files()));
        }
        try {
            return Shape.of(warehouse
                    .files()
                    .table(entry.name(), entry.text())
                    .definition()
                    .schema());
        } catch (RuntimeException damaged) {
            // One table must not hide the others. Whatever reads its rows reports the damage.
            return Shape.UNKNOWN;
        }
    }
}
