package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.TableName;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;

/** The catalog as of one commit. Each name is looked up when it is first asked for. For one thread. */
final class CatalogSnapshot implements WarehouseSnapshot {
    private final DataSource database;
    private final ReadGuard guard;
    private final long commit;
    private final Map<TableName, Map<ObjectKind, String>> entries = new HashMap<>();
    private final Map<ObjectKind, Map<TableName, String>> kinds = new EnumMap<>(ObjectKind.class);
    private final Map<TableName, Optional<StoredTable>> tables = new HashMap<>();

    CatalogSnapshot(DataSource database, ReadGuard guard, long commit) {
        this.database = database;
        this.guard = guard;
        this.commit = commit;
    }

    @Override
    public long commit() {
        return commit;
    }

    @Override
    public Optional<String> entry(ObjectKind kind, TableName name) {
        if (kind == ObjectKind.FUNCTION) {
            // Every call in a script asks, since a user's function hides a built-in one. One query answers them all.
            return Optional.ofNullable(all(kind).get(name));
        }
        return Optional.ofNullable(entries.computeIfAbsent(
                        name, unused -> Jdbc.with(database, jdbc -> new Catalog(jdbc).entries(name, commit)))
                .get(kind));
    }

    @Override
    public Optional<StoredTable> table(TableName name) {
        return tables.computeIfAbsent(
                name, unused -> entry(ObjectKind.TABLE, name).map(location -> guard.open(name, location)));
    }

    @Override
    public Set<TableName> names(ObjectKind kind) {
        return Set.copyOf(all(kind).keySet());
    }

    private Map<TableName, String> all(ObjectKind kind) {
        return kinds.computeIfAbsent(
                kind, unused -> Jdbc.with(database, jdbc -> new Catalog(jdbc).entries(kind, commit)));
    }
}
