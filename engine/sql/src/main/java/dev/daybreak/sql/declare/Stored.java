package dev.daybreak.sql.declare;

import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import java.util.Optional;
import java.util.function.Function;

/**
 * The tables and views that a warehouse has, and the CREATE statements that it remembers for them. It is thread-safe.
 */
public record Stored(Schemas schemas, Function<TableName, Optional<Remembered>> memory) {
    /** A warehouse in which nothing has run. */
    public static Stored nothing() {
        return new Stored(new DeclaredSchemas(), name -> Optional.empty());
    }

    public boolean has(TableName name) {
        return !Shape.of(schemas, name).isUnknown();
    }
}
