package dev.daybreak.engine.warehouse;

import static java.util.stream.Collectors.toMap;

import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads and changes the catalog in the state database, which maps each name to a table, a view or another object. A
 * table's entry is the location of its Iceberg metadata. Entries can also be read as of an earlier commit, since the
 * {@link CommitLog} keeps what each commit replaced.
 */
record Catalog(Jdbc jdbc) {
    /** Later than every commit. */
    static final long NOW = Long.MAX_VALUE;

    static final String OWN_NAMESPACE = "default";

    private static final Pattern LIKE_OWN_NAMESPACE = Pattern.compile("_*" + OWN_NAMESPACE);

    // One statement, so that a commit cannot fall between reading the log and reading the entries.
    private static final String AS_OF = """
            SELECT * FROM (
                SELECT DISTINCT ON (namespace, name, kind) namespace, name, kind, entry FROM (
                    SELECT namespace, name, kind, previous AS entry, commit_no FROM warehouse_log WHERE commit_no > ?
                    UNION ALL
                    SELECT namespace, name, kind, entry, NULL FROM warehouse_entry) versions
                WHERE %s
                ORDER BY namespace, name, kind, commit_no NULLS LAST) visible
            WHERE entry IS NOT NULL""";
    private static final String ONE_NAME = AS_OF.formatted("namespace = ? AND name = ?");
    private static final String ONE_KIND = AS_OF.formatted("kind = ?");

    /**
     * The namespace under which a name is stored. Iceberg has no empty namespace, so the project's own is stored as
     * {@code default}. To avoid a clash, a real {@code default} becomes {@code _default}, {@code _default} becomes
     * {@code __default}, and so on.
     */
    static String namespace(TableName name) {
        if (name.namespace().isEmpty()) {
            return OWN_NAMESPACE;
        }
        return LIKE_OWN_NAMESPACE.matcher(name.namespace()).matches() ? "_" + name.namespace() : name.namespace();
    }

    /** With {@link #names}, the arguments of a query about several tables. */
    static String[] namespaces(List<TableName> tables) {
        return tables.stream().map(Catalog::namespace).toArray(String[]::new);
    }

    static String[] names(List<TableName> tables) {
        return tables.stream().map(TableName::name).toArray(String[]::new);
    }

    /** The reverse of {@link #namespace}. */
    static TableName name(String stored, String name) {
        String namespace = LIKE_OWN_NAMESPACE.matcher(stored).matches() ? stored.substring(1) : stored;
        return new TableName(stored.equals(OWN_NAMESPACE) ? "" : namespace, name);
    }

    /** From a row with the columns {@code namespace} and {@code name}. */
    static TableName name(ResultSet row) throws SQLException {
        return name(row.getString("namespace"), row.getString("name"));
    }

    long lastCommit() {
        return jdbc.number("SELECT last_commit FROM warehouse");
    }

    /** Waits for any commit in progress, and shuts out all others until this connection's transaction ends. */
    long beginCommit() {
        return jdbc.number("UPDATE warehouse SET last_commit = last_commit + 1 RETURNING last_commit");
    }

    Map<ObjectKind, String> entries(TableName name, long asOf) {
        return jdbc
                .query(
                        ONE_NAME,
                        row -> Map.entry(ObjectKind.valueOf(row.getString("kind")), row.getString("entry")),
                        asOf,
                        namespace(name),
                        name.name())
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Map<TableName, String> entries(ObjectKind kind, long asOf) {
        return jdbc.query(ONE_KIND, row -> Map.entry(name(row), row.getString("entry")), asOf, kind.name()).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Optional<String> present(ObjectKind kind, TableName name) {
        return jdbc
                .query(
                        "SELECT entry FROM warehouse_entry WHERE namespace = ? AND name = ? AND kind = ?",
                        row -> row.getString(1),
                        namespace(name),
                        name.name(),
                        kind.name())
                .stream()
                .findFirst();
    }

    /**
     * Points a table's name at another version, provided that it still points at {@code from}. The commit lock is not
     * enough for that, since another engine that writes through Iceberg's JDBC catalog does not take it.
     */
    void swapTable(TableName table, Optional<String> from, Optional<String> to) {
        String where =
                " WHERE catalog_name = 'daybreak' AND table_namespace = ? AND table_name = ? AND metadata_location = ?";
        int changed;
        if (from.isEmpty()) {
            changed = jdbc.update(
                    "INSERT INTO iceberg_tables VALUES ('daybreak', ?, ?, ?, NULL, 'TABLE') ON CONFLICT DO NOTHING",
                    namespace(table),
                    table.name(),
                    to.orElseThrow());
        } else if (to.isEmpty()) {
            changed = jdbc.update("DELETE FROM iceberg_tables" + where, namespace(table), table.name(), from.get());
        } else {
            changed = jdbc.update(
                    "UPDATE iceberg_tables SET previous_metadata_location = metadata_location, metadata_location = ?"
                            + where,
                    to.get(),
                    namespace(table),
                    table.name(),
                    from.get());
        }
        if (changed != 1) {
            throw new ConflictException(table, "was changed from outside Daybreak");
        }
    }

    void apply(ObjectEdit edit) {
        TableName name = edit.name();
        String kind = edit.kind().name();
        Optional<String> next =
                edit.definition().map(own -> edit.kind() == ObjectKind.DECLARATION ? merged(name, own) : own);
        jdbc.update(
                "DELETE FROM warehouse_object WHERE namespace = ? AND name = ? AND kind = ?",
                namespace(name),
                name.name(),
                kind);
        next.ifPresent(definition -> jdbc.update(
                "INSERT INTO warehouse_object VALUES (?, ?, ?, ?)", namespace(name), name.name(), kind, definition));
    }

    /** Tasks that declare one table may commit at the same time, and none may erase what another has said. */
    private String merged(TableName name, String declarations) {
        return present(ObjectKind.DECLARATION, name)
                .map(json -> WarehouseJson.read(json, Remembered.class)
                        .mergedWith(WarehouseJson.read(declarations, Remembered.class)))
                .map(WarehouseJson::write)
                .orElse(declarations);
    }
}
