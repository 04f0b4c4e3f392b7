package dev.daybreak.engine.workspace;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.warehouse.ExternalTable;
import dev.daybreak.engine.warehouse.ObjectKind;
import dev.daybreak.engine.warehouse.StoredFile;
import dev.daybreak.engine.warehouse.StoredTable;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.WorkingTable;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Lets the scheduler change what a workspace sees before a script reads it, as a rerun needs: it can show an older
 * version of a table, or take back the rows that an earlier attempt added.
 */
public final class Revisions {
    private final Transaction transaction;
    private final Supplier<EngineSession> session;

    Revisions(Transaction transaction, Supplier<EngineSession> session) {
        this.transaction = transaction;
        this.session = session;
    }

    /** A table that the warehouse stores, or that the script has created. Asking for it declares nothing. */
    public Optional<WorkingTable> table(TableName name) {
        return transaction.table(name);
    }

    public boolean isExternal(TableName name) {
        return transaction
                .object(ObjectKind.EXTERNAL_TABLE, name, ExternalTable.class)
                .isPresent();
    }

    /** Whether the script has dropped or replaced the table, so that none of its stored rows is left. */
    public boolean startsAfresh(TableName name) {
        return transaction.hasCleared(name);
    }

    /** See {@link Transaction#showInstead}. */
    public void showInstead(StoredTable version) {
        transaction.showInstead(version);
    }

    /** See {@link Transaction#keepPrivate}. */
    public void keepPrivate(TableName view) {
        transaction.keepPrivate(view);
    }

    /** Removes the rows that a change set added to a partition, and returns whether there were any. */
    public boolean takeBack(WorkingTable table, Partition partition, UUID change) {
        return findRows(table, partition, change, (removed, rest) -> table.takeBack(partition, removed, rest));
    }

    /** Shows a partition without the rows that a change set added to it. */
    public void hide(WorkingTable table, Partition partition, UUID change) {
        findRows(table, partition, change, (removed, rest) -> table.hide(partition, removed, rest));
    }

    /** @param ifAny is given the files that hold the rows, and new files with the other rows of those */
    private boolean findRows(
            WorkingTable table,
            Partition partition,
            UUID change,
            BiConsumer<List<StoredFile>, List<StagedFile>> ifAny) {
        List<StoredFile> removed = new ArrayList<>();
        List<StagedFile> rest = new ArrayList<>();
        for (StoredFile file : table.files(PartitionFilter.of(partition))) {
            if (file.making() == StoredFile.Making.COMPUTED && file.change().equals(Optional.of(change))) {
                removed.add(file);
            } else if (file.making() == StoredFile.Making.MERGED) {
                List<StagedFile> others = new MergedFiles(transaction, session.get(), table).without(file, change);
                if (StagedFile.rowsIn(others) < file.rows()) {
                    removed.add(file);
                    rest.addAll(others);
                }
            }
        }
        if (!removed.isEmpty()) {
            ifAny.accept(removed, rest);
        }
        return !removed.isEmpty();
    }
}
