package dev.daybreak.sql.infer;

import com.google.common.collect.Lists;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Looks up a table's columns during a pass over the project's scripts. A name may stand for a table that a script has
 * created, one that is stored, or a {@link Draft} that is still being guessed.
 */
final class Tables {
    private final ProjectNames names;
    private final Schemas stored;
    private final Set<TableName> undeclared;
    private final SortedMap<TableName, Draft> drafts = new TreeMap<>();
    private final Map<TableName, Created> present = new HashMap<>();

    /** The present script's own, which no other can see. */
    private final Map<TableName, Created> temporary = new HashMap<>();

    /** Outlives a pass, for the scripts that come before the one that creates a table. */
    private final Map<TableName, Created> latest = new HashMap<>();

    /** @param keys the partition keys among the columns */
    private record Created(Columns columns, List<String> keys) {}

    Tables(ProjectNames names, Schemas stored, Set<TableName> undeclared) {
        this.names = names;
        this.stored = stored;
        this.undeclared = undeclared;
    }

    void beginPass() {
        present.clear();
    }

    void beginScript() {
        temporary.clear();
    }

    Collection<Draft> drafts() {
        return drafts.values();
    }

    /** Empty unless the table is to be guessed. */
    Optional<Draft> draft(QualifiedName written) {
        TableName name = Lineage.table(written, names);
        return undeclared.contains(name) && !exists(written)
                ? Optional.of(drafts.computeIfAbsent(name, absent -> new Draft(name, new Reason("used", written))))
                : Optional.empty();
    }

    Columns columns(QualifiedName written) {
        TableName name = Lineage.table(written, names);
        return draft(written)
                .map(Columns::of)
                .or(() -> created(written).map(Created::columns))
                .or(() -> stored.find(name).map(TableSchema::allColumns).map(Columns::of))
                .or(() -> stored.findView(name).map(View::columns).map(Columns::of))
                .orElse(Columns.OPAQUE);
    }

    List<String> keys(QualifiedName table) {
        return created(table)
                .map(Created::keys)
                .or(() -> stored.find(Lineage.table(table, names))
                        .map(schema -> Lists.transform(schema.partitionColumns(), Column::name)))
                .orElse(List.of());
    }

    /** Whether a statement of this pass has created it. */
    boolean exists(QualifiedName table) {
        TableName name = Lineage.table(table, names);
        return present.containsKey(name) || temporary.containsKey(name);
    }

    void define(QualifiedName table, Columns columns, List<String> keys) {
        var created = new Created(columns.stored(), keys);
        TableName name = Lineage.table(table, names);
        if (temporary.replace(name, created) == null) {
            present.put(name, created);
            latest.put(name, created);
        }
    }

    void defineTemporary(QualifiedName table, Columns columns, List<String> keys) {
        temporary.put(Lineage.table(table, names), new Created(columns.stored(), keys));
    }

    void drop(QualifiedName table) {
        present.remove(Lineage.table(table, names));
        temporary.remove(Lineage.table(table, names));
    }

    /** A value that stays equal while no table gains or loses a column. */
    Object outline() {
        return List.of(
                drafts.values().stream().map(Draft::outline).toList(),
                latest.values().stream()
                        .map(table -> List.of(
                                table.columns().named().size(), table.columns().isOpaque()))
                        .toList());
    }

    /** The tables and views that scripts create, where all their columns could be followed. */
    Map<TableName, TableSchema> created() {
        Map<TableName, TableSchema> schemas = new HashMap<>();
        latest.forEach((name, table) -> {
            Map<Boolean, List<Column>> isKey = table.columns().named().stream()
                    .map(column -> new Column(
                            column.name(), TypeGuess.completed(column.value().type())))
                    .collect(Collectors.partitioningBy(column -> table.keys().contains(column.name())));
            List<Column> data = isKey.getOrDefault(false, List.of());
            if (!table.columns().isOpaque() && !data.isEmpty()) {
                schemas.put(name, new TableSchema(name, data, isKey.getOrDefault(true, List.of())));
            }
        });
        return schemas;
    }

    private Optional<Created> created(QualifiedName table) {
        TableName name = Lineage.table(table, names);
        return Optional.ofNullable(temporary.getOrDefault(name, latest.get(name)));
    }
}
