package dev.daybreak.engine.workspace;

import dev.daybreak.engine.warehouse.ExternalTable;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.declare.Declarers;
import dev.daybreak.sql.declare.Remembered;
import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.TableChange;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Remembers what each table's CREATE statement said when it last took effect, which tells an edited declaration from a
 * table that was altered by hand. What a transaction learns is stored only at its end, so that a table which the script
 * creates and drops again leaves no trace.
 */
final class DeclarationMemory {
    private final Transaction transaction;
    private final Declarers declarers;
    private final Map<TableName, Optional<Remembered>> stored = new HashMap<>();
    private final Map<TableName, Remembered> learned = new TreeMap<>();
    private final Set<TableName> removed = new HashSet<>();

    DeclarationMemory(Transaction transaction, Declarers declarers) {
        this.transaction = transaction;
        this.declarers = declarers;
    }

    /** What a name stands for in a transaction. Asking creates nothing, and is not recorded as a read. */
    static Shape shapeIn(Transaction transaction, TableName name) {
        Optional<ExternalTable> external = transaction.object(ObjectKind.EXTERNAL_TABLE, name, ExternalTable.class);
        return new Shape(
                transaction.table(name).map(WorkingTable::schema).or(() -> external.map(ExternalTable::schema)),
                transaction.object(ObjectKind.VIEW, name, View.class),
                external.map(ExternalTable::files));
    }

    Optional<Remembered> of(TableName name) {
        return Optional.ofNullable(learned.get(name)).or(() -> stored(name));
    }

    void learn(TableName name, Remembered remembered) {
        learned.put(name, remembered);
    }

    /** Whether the script has dropped or renamed what had this name. */
    boolean wasRemoved(TableName name) {
        return removed.contains(name);
    }

    /**
     * Notes the tables and views that a plan creates, drops or renames. Each new one gets an entry, which tells it from
     * those that an earlier release left without any.
     */
    void note(Plan plan) {
        if (plan instanceof Plan.CreateTable create && !create.temporary()) {
            created(create.table().name());
        } else if (plan instanceof Plan.CreateView create) {
            created(create.view().name());
        } else if (plan instanceof Plan.Drop drop && !transaction.temporary().contains(drop.name())) {
            removed.add(drop.name());
        } else if (plan instanceof Plan.Alter alter && alter.change() instanceof TableChange.Rename rename) {
            removed.add(alter.name());
            created(rename.to());
        }
    }

    /**
     * Adds what was learned to the transaction. A dropped table keeps its entry if the project creates it, so that
     * readers can tell a table that is gone from one that is yet to be created.
     */
    void store() {
        learned.forEach((name, remembered) -> {
            if (!stored(name).equals(Optional.of(remembered)) && exists(name)) {
                transaction.define(ObjectKind.DECLARATION, name, remembered);
            }
        });
        removed.stream()
                .filter(name -> !declarers.created().contains(name) && !exists(name))
                .filter(name -> stored(name).isPresent())
                .forEach(name -> transaction.undefine(ObjectKind.DECLARATION, name));
    }

    private void created(TableName name) {
        learn(name, of(name).orElse(Remembered.NEW).complete());
    }

    private boolean exists(TableName name) {
        return !shapeIn(transaction, name).isUnknown();
    }

    private Optional<Remembered> stored(TableName name) {
        return stored.computeIfAbsent(name, key -> transaction.object(ObjectKind.DECLARATION, key, Remembered.class));
    }
}
