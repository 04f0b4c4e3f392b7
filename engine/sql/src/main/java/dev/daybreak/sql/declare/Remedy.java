package dev.daybreak.sql.declare;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.resolve.CreateStatements;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.Coercions;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The statements that make what is stored match its declaration.
 *
 * @param effect what they do, in words that follow "to"
 */
record Remedy(String effect, List<String> statements) {

    static Remedy of(TableDrift drift, Predicate<TableName> taken) {
        return drift.needsCopy() ? copying(drift, taken) : new Remedy("make it match", alterations(drift));
    }

    /** Frees the name, so that the declaration creates it anew. */
    static Remedy settingAside(TableName name, Predicate<TableName> taken) {
        TableName aside = suffixed(name, "_old", taken);
        return new Remedy("keep its rows as " + aside + " and have it created anew", List.of(renaming(name, aside)));
    }

    /** For a view or an external table, which has no rows to lose. */
    static Remedy replacing(TableName name, Shape present, Shape declared) {
        if (present.view().isPresent() && declared.view().isPresent()) {
            return new Remedy(
                    "replace it",
                    List.of(CreateStatements.replacing(declared.view().get())));
        }
        String kind = present.view().isPresent() ? "VIEW " : "TABLE ";
        return new Remedy("have it created anew", List.of("DROP " + kind + CreateStatements.spelled(name)));
    }

    /** The end of a message, with a command that can be pasted into a shell. */
    String asAdvice() {
        if (statements.isEmpty()) {
            return "";
        }
        return new DriftAdvice(effect, statements.stream().collect(joining("; ", "", ";"))).asEnding();
    }

    /** Columns are added first, since a table cannot be without any. */
    private static List<String> alterations(TableDrift drift) {
        TableSchema stored = drift.stored();
        TableSchema wanted = drift.wanted();
        List<String> changes = new ArrayList<>();
        List<String> order = new ArrayList<>();
        for (Column old : stored.columns()) {
            Optional<Column> kept = wanted.column(drift.renamed().getOrDefault(old.name(), old.name()));
            kept.ifPresent(column -> order.add(column.name()));
            changes.addAll(kept.map(column -> changesTo(old, column))
                    .orElse(List.of("DROP COLUMNS " + SyntaxFormat.name(old.name()))));
        }
        List<Column> added = wanted.columns().stream()
                .filter(column -> !order.contains(column.name()))
                .toList();
        if (!added.isEmpty()) {
            changes.add(0, "ADD COLUMNS " + CreateStatements.columns(added));
            added.forEach(column -> order.add(column.name()));
        }
        changes.addAll(moves(order, wanted.columns()));
        if (!wanted.lifecycleDays().equals(stored.lifecycleDays())) {
            changes.add(
                    wanted.lifecycleDays().isPresent()
                            ? "SET LIFECYCLE " + wanted.lifecycleDays().getAsInt()
                            : "DISABLE LIFECYCLE");
        }
        if (!wanted.comment().equals(stored.comment())) {
            changes.add("SET COMMENT " + SyntaxFormat.string(wanted.comment()));
        }
        String table = CreateStatements.spelled(stored.name());
        return changes.stream()
                .map(change -> "ALTER TABLE " + table + " " + change)
                .toList();
    }

    private static List<String> changesTo(Column old, Column now) {
        List<String> changes = new ArrayList<>();
        String name = SyntaxFormat.name(now.name());
        if (!old.name().equals(now.name())) {
            changes.add("RENAME COLUMN " + SyntaxFormat.name(old.name()) + " TO " + name);
        }
        if (!old.type().equals(now.type())) {
            changes.add(retyping(now));
        }
        if (!old.comment().equals(now.comment())) {
            changes.add("CHANGE COLUMN " + name + " COMMENT " + SyntaxFormat.string(now.comment()));
        }
        if (old.rules().notNull() && !now.rules().notNull()) {
            changes.add("CHANGE COLUMN " + name + " NULL");
        }
        return changes;
    }

    /** ALTER cannot put a column first. Chaining all the others behind it has the same effect. */
    private static List<String> moves(List<String> present, List<Column> wanted) {
        List<String> order = new ArrayList<>(present);
        List<String> moves = new ArrayList<>();
        for (int i = 1; i < wanted.size(); i++) {
            String column = wanted.get(i).name();
            String previous = wanted.get(i - 1).name();
            if (order.indexOf(column) < order.indexOf(previous)) {
                order.remove(column);
                order.add(order.indexOf(previous) + 1, column);
                moves.add(retyping(wanted.get(i)) + " AFTER " + SyntaxFormat.name(previous));
            }
        }
        return moves;
    }

    private static String retyping(Column column) {
        String name = SyntaxFormat.name(column.name());
        return "CHANGE COLUMN " + name + " " + name + " " + column.type();
    }

    /** The old table is renamed only once the copy is whole, so a value that does not fit leaves it in place. */
    private static Remedy copying(TableDrift drift, Predicate<TableName> taken) {
        TableSchema wanted = drift.wanted();
        TableName name = wanted.name();
        TableName copy = suffixed(name, "_new", taken);
        TableName aside = suffixed(name, "_old", taken);
        List<String> statements = new ArrayList<>();
        if (drift.stored().isPartitioned()) {
            statements.add("SET odps.sql.allow.fullscan=true");
        }
        statements.add(CreateStatements.of(Shape.of(wanted).named(copy).table().orElseThrow()));
        String keys = wanted.partitionColumns().stream()
                .map(key -> SyntaxFormat.name(key.name()))
                .collect(joining(", ", " PARTITION (", ")"));
        statements.add("INSERT OVERWRITE TABLE " + CreateStatements.spelled(copy) + (wanted.isPartitioned() ? keys : "")
                + wanted.allColumns().stream()
                        .map(column -> value(drift, column))
                        .collect(joining(", ", " SELECT ", " FROM "))
                + CreateStatements.spelled(name));
        statements.add(renaming(name, aside));
        statements.add(renaming(copy, name));
        List<String> zeroed = wanted.allColumns().stream()
                .filter(column -> source(drift, column).isEmpty() && getsZero(wanted, column))
                .map(Column::name)
                .toList();
        String filled = zeroed.isEmpty() ? "" : ", with 0 for " + String.join(" and ", zeroed) + ",";
        return new Remedy("copy its rows" + filled + " and keep the old table as " + aside, statements);
    }

    private static String value(TableDrift drift, Column column) {
        Optional<Column> source = source(drift, column);
        if (source.isPresent()) {
            String name = SyntaxFormat.name(source.get().name());
            return source.get().type().equals(column.type()) ? name : "CAST(" + name + " AS " + column.type() + ")";
        }
        if (getsZero(drift.wanted(), column)) {
            return "CAST(0 AS " + column.type() + ")";
        }
        return column.rules().defaultSql().isEmpty() ? "NULL" : column.rules().defaultSql();
    }

    /** Whether a column that the old rows lack must have some value. */
    private static boolean getsZero(TableSchema table, Column column) {
        return (column.rules().notNull() || table.partitionColumns().contains(column))
                && column.rules().defaultSql().isEmpty()
                && Coercions.explicit(Primitive.INT, column.type());
    }

    private static Optional<Column> source(TableDrift drift, Column column) {
        return drift.stored().allColumns().stream()
                .filter(old ->
                        drift.renamed().getOrDefault(old.name(), old.name()).equals(column.name()))
                .filter(old -> Coercions.explicit(old.type(), column.type()))
                .findFirst();
    }

    private static String renaming(TableName from, TableName to) {
        return "ALTER TABLE " + CreateStatements.spelled(from) + " RENAME TO " + CreateStatements.spelled(to);
    }

    private static TableName suffixed(TableName name, String suffix, Predicate<TableName> taken) {
        TableName free = new TableName(name.namespace(), name.name() + suffix);
        for (int number = 2; taken.test(free); number++) {
            free = new TableName(name.namespace(), name.name() + suffix + number);
        }
        return free;
    }
}
