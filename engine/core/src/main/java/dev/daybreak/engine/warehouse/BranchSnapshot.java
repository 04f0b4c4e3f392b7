package dev.daybreak.engine.warehouse;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Table;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A snapshot with the changes of a {@link Branch} on top.
 *
 * @param base empty if the branch began with nothing
 * @param hollow whether the base's tables are shown without their rows
 * @param entries what the branch has done to each name; empty where it has dropped one
 * @param drafts the branch's own versions, by their locations
 */
record BranchSnapshot(
        Optional<WarehouseSnapshot> base,
        boolean hollow,
        Table<ObjectKind, TableName, Optional<String>> entries,
        Map<String, StoredTable> drafts)
        implements WarehouseSnapshot {

    static BranchSnapshot of(Optional<WarehouseSnapshot> base, boolean hollow) {
        return new BranchSnapshot(base, hollow, ImmutableTable.of(), new HashMap<>());
    }

    BranchSnapshot with(List<ObjectEdit> edits) {
        Table<ObjectKind, TableName, Optional<String>> next = HashBasedTable.create(entries);
        edits.forEach(edit -> next.put(edit.kind(), edit.name(), edit.definition()));
        return new BranchSnapshot(base, hollow, next, drafts);
    }

    @Override
    public long commit() {
        return base.map(WarehouseSnapshot::commit).orElse(0L);
    }

    @Override
    public Optional<String> entry(ObjectKind kind, TableName name) {
        Optional<String> own = entries.get(kind, name);
        return own != null ? own : base.flatMap(published -> published.entry(kind, name));
    }

    @Override
    public Optional<StoredTable> table(TableName name) {
        return entries.contains(ObjectKind.TABLE, name)
                ? entry(ObjectKind.TABLE, name).map(drafts::get)
                : base.flatMap(published -> published.table(name))
                        .map(table -> hollow ? DraftTable.withoutRows(table.definition()) : table);
    }

    @Override
    public Set<TableName> names(ObjectKind kind) {
        Set<TableName> names =
                new HashSet<>(base.map(published -> published.names(kind)).orElse(Set.of()));
        names.addAll(entries.row(kind).keySet());
        names.removeIf(name -> entries.contains(kind, name) && entry(kind, name).isEmpty());
        return names;
    }
}
