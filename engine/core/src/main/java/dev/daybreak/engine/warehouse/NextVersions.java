package dev.daybreak.engine.warehouse;

import dev.daybreak.sql.table.TableName;
import java.util.Optional;

/** The versions of tables that a change set leads to, built but not yet in effect. */
public interface NextVersions {
    /**
     * One table's next version.
     *
     * @param base the version that it was built on, which belongs to another name after a rename
     * @param next empty for a table that is dropped
     */
    record Version(Optional<String> base, Optional<String> next) {}

    Version version(TableName table);

    /** The table that an edit was built on; empty if there was none. */
    Optional<StoredTable> base(TableEdit edit);
}
