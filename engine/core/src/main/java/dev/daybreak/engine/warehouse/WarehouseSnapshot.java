package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.TableName;
import java.util.Optional;
import java.util.Set;

/** The catalog as of one moment: the version of each table, and the definition of each view or other object. */
interface WarehouseSnapshot {
    /** The number of the last commit that it shows. */
    long commit();

    /** The location of a table's version, or the definition of any other object. */
    Optional<String> entry(ObjectKind kind, TableName name);

    Optional<StoredTable> table(TableName name);

    Set<TableName> names(ObjectKind kind);
}
