package dev.daybreak.sql.print;

import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.table.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** What the printer asks about the tables that a plan reads. */
public interface StoredData {
    /**
     * What to put after FROM to read a scan's rows: a name, a table function or a query in parentheses, without an alias.
     *
     * @param read the columns that it must have, under their own names
     */
    String sql(Relation.Scan scan, List<Column> read);

    /** The greatest absolute value of a numeric field, where the stored data proves one. It allows cheaper arithmetic. */
    default Optional<BigDecimal> largest(Field field) {
        return Optional.empty();
    }
}
