package dev.daybreak.sql.declare;

import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import java.util.Optional;
import java.util.function.Function;

/** What a warehouse has, and what it remembers of the declarations. Any thread may ask. */
public record Stored(Schemas schemas, Function<TableName, Optional<Remembered>> memory) {
    /** A warehouse in which nothing has run. */
    public static Stored nothing() {
        return new Stored(new DeclaredSchemas(), name -> Optional.empty());
    }

    public boolean has(TableName name) {
        return !Shape.of(schemas, name).isUnknown();
    }
}
