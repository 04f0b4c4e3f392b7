package dev.daybreak.sql.declare;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Works out what an edit of a CREATE TABLE asks of the stored table, by comparing three versions: the statement now,
 * the statement as it last ran, and the stored table. What the edit did not touch stays as it is stored, since a person
 * or another declarer may have altered it. But once the column list is edited, all declared columns must exist in the
 * declared order, because INSERT fills columns by position.
 */
final class TableComparison {
    private final Optional<TableSchema> before;
    private final TableSchema declared;
    private final TableSchema stored;
    private final boolean joining;
    private final Map<String, String> renamed = new LinkedHashMap<>();
    private final List<String> objections = new ArrayList<>();
    private boolean needsCopy;

    /**
     * Prepares one comparison.
     *
     * @param before the table as this declarer last declared it; empty the first time
     * @param joining whether other declarers came before this first declaration. It may then add to the table, but
     *     overrules nothing, so that the result does not depend on which task runs first.
     */
    TableComparison(Optional<TableSchema> before, TableSchema declared, TableSchema stored, boolean joining) {
        this.before = before;
        this.declared = declared;
        this.stored = stored;
        this.joining = joining;
    }

    /** Call it once. */
    TableDrift drift() {
        boolean sameLayout = before.filter(last -> Column.bare(last.columns()).equals(Column.bare(declared.columns()))
                        && Column.bare(last.partitionColumns()).equals(Column.bare(declared.partitionColumns())))
                .isPresent();
        List<Column> keys = sameLayout ? followed(stored.partitionColumns()) : keys();
        List<Column> columns = sameLayout ? followed(stored.columns()) : columns();
        TableSchema wanted = new TableSchema(
                stored.name(),
                columns,
                keys,
                lifecycle(),
                text(before.map(TableSchema::comment), declared.comment(), stored.comment()),
                sortedBy(columns));
        return new TableDrift(stored, wanted, renamed, List.copyOf(objections), needsCopy);
    }

    private List<Column> keys() {
        List<Column> old = stored.partitionColumns();
        List<Column> keys = declared.partitionColumns();
        if (Column.bare(old).equals(Column.bare(keys))) {
            return followed(old);
        }
        objectToAlter(old.isEmpty() ? "it is not partitioned" : "it is partitioned by (" + spelled(old) + ")");
        for (int i = 0; i < Math.min(old.size(), keys.size()); i++) {
            if (declared.column(old.get(i).name()).isEmpty()
                    && stored.column(keys.get(i).name()).isEmpty()) {
                renamed.put(old.get(i).name(), keys.get(i).name());
            }
        }
        return keys;
    }

    private List<Column> columns() {
        findRenamed();
        List<Column> columns = new ArrayList<>();
        for (Column old : stored.columns()) {
            Optional<Column> now = declared.column(renamed.getOrDefault(old.name(), old.name()));
            if (now.isPresent() && declared.columns().contains(now.get())) {
                columns.add(followed(old, now.get()));
            } else if (now.isEmpty() && last(old.name()).isEmpty()) {
                columns.add(old);
            } else if (now.isEmpty()) {
                objections.add("column " + old.name() + " would be dropped");
                needsCopy |= old.rules().key();
            }
        }
        putInOrder(columns);
        addNew(columns);
        return columns;
    }

    /** A column that has come where another has gone is taken for the same one, since that keeps its values. */
    private void findRenamed() {
        List<Column> gone = stored.columns().stream()
                .filter(old -> declared.column(old.name()).isEmpty())
                .toList();
        List<Column> come = declared.columns().stream()
                .filter(now -> stored.column(now.name()).isEmpty())
                .toList();
        for (Column old : gone) {
            for (Column now : come) {
                boolean inItsPlace =
                        stored.columns().indexOf(old) == declared.columns().indexOf(now);
                boolean onlyCandidate = gone.size() == 1
                        && come.size() == 1
                        && last(old.name()).isPresent()
                        && TableChange.widens(old.type(), now.type());
                // Where the declaration never had the old one and has just gained the new one, the old was added by
                // hand.
                boolean unrelated = before.isPresent()
                        && last(old.name()).isEmpty()
                        && last(now.name()).isEmpty();
                boolean alike =
                        TableChange.widens(old.type(), now.type()) || TableChange.widens(now.type(), old.type());
                if ((inItsPlace || onlyCandidate) && alike && !unrelated) {
                    renamed.put(old.name(), now.name());
                    objections.add("column " + old.name() + " would be renamed to " + now.name());
                }
            }
        }
    }

    /** Columns that the declaration does not have keep their places. */
    private void putInOrder(List<Column> columns) {
        List<String> order = names(declared.columns());
        List<String> present = names(columns);
        List<String> wanted = order.stream().filter(present::contains).toList();
        if (present.stream().filter(order::contains).toList().equals(wanted)) {
            return;
        }
        objections.add("its columns are in the order (" + String.join(", ", names(stored.columns())) + ")");
        List<Column> unordered = List.copyOf(columns);
        int next = 0;
        for (int i = 0; i < columns.size(); i++) {
            if (order.contains(present.get(i))) {
                columns.set(i, unordered.get(present.indexOf(wanted.get(next++))));
            }
        }
    }

    /** Each goes before the declared column that follows it, or else last. */
    private void addNew(List<Column> columns) {
        int following = columns.size();
        for (int i = declared.columns().size() - 1; i >= 0; i--) {
            Column column = declared.columns().get(i);
            int place = names(columns).indexOf(column.name());
            if (place >= 0) {
                following = place;
                continue;
            }
            columns.add(following, column);
            if (!column.rules().equals(Column.Rules.NONE)) {
                objectToAlter("its rows have no value for the new column " + column.name());
            }
        }
    }

    private List<Column> followed(List<Column> columns) {
        return columns.stream()
                .map(old -> declared.column(old.name())
                        .map(now -> followed(old, now))
                        .orElse(old))
                .toList();
    }

    private Column followed(Column old, Column now) {
        Optional<Column> last = last(old.name()).or(() -> last(now.name()));
        boolean keyChanged = isChanged(last, now, column -> column.rules().key())
                || (joining && now.rules().key());
        boolean key = (keyChanged ? now : old).rules().key();
        boolean notNull = isChanged(last, now, column -> column.rules().notNull())
                ? now.rules().notNull()
                : old.rules().notNull();
        if (key != old.rules().key()) {
            objectToAlter("column " + old.name() + (key ? " is not" : " is") + " part of its primary key");
        } else if (notNull && !old.rules().notNull()) {
            objectToAlter("column " + old.name() + " may hold NULL");
        }
        String defaultSql = text(
                last.map(column -> column.rules().defaultSql()),
                now.rules().defaultSql(),
                old.rules().defaultSql());
        return new Column(
                now.name(),
                type(old, now.type(), last.map(Column::type)),
                text(last.map(Column::comment), now.comment(), old.comment()),
                new Column.Rules(notNull || key, key, defaultSql));
    }

    private DataType type(Column old, DataType now, Optional<DataType> last) {
        if (last.equals(Optional.of(now))) {
            return old.type();
        }
        if (TableChange.widens(old.type(), now)) {
            return now;
        }
        boolean narrowed = last.filter(type -> !TableChange.widens(type, now)).isPresent();
        if (!narrowed && TableChange.widens(now, old.type())) {
            return old.type();
        }
        objectToAlter("column " + old.name() + " is " + old.type() + ", which " + now + " does not widen");
        return now;
    }

    /** A first declaration without a lifecycle keeps the stored one, and one that joins others never shortens it. */
    private OptionalInt lifecycle() {
        OptionalInt now = declared.lifecycleDays();
        OptionalInt old = stored.lifecycleDays();
        if (before.isPresent()) {
            return before.get().lifecycleDays().equals(now) ? old : now;
        }
        return now.isEmpty() || (joining && now.getAsInt() < old.orElse(Integer.MAX_VALUE)) ? old : now;
    }

    private String text(Optional<String> last, String now, String old) {
        if (last.isPresent()) {
            return last.get().equals(now) ? old : now;
        }
        return now.isEmpty() || (joining && !old.isEmpty()) ? old : now;
    }

    private List<TableSchema.SortColumn> sortedBy(List<Column> columns) {
        boolean changed = before.map(last -> !last.sortedBy().equals(declared.sortedBy()))
                .orElse(stored.sortedBy().isEmpty());
        return (changed ? declared : stored)
                .sortedBy().stream()
                        .map(key -> new TableSchema.SortColumn(
                                renamed.getOrDefault(key.name(), key.name()), key.descending()))
                        .takeWhile(key -> names(columns).contains(key.name()))
                        .toList();
    }

    private boolean isChanged(Optional<Column> last, Column now, Function<Column, Boolean> rule) {
        return last.map(column -> !rule.apply(column).equals(rule.apply(now))).orElse(!joining && rule.apply(now));
    }

    private Optional<Column> last(String column) {
        return before.flatMap(table -> table.column(column));
    }

    private void objectToAlter(String objection) {
        objections.add(objection);
        needsCopy = true;
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    private static String spelled(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(joining(", "));
    }
}
