package dev.daybreak.project.schema;

import dev.daybreak.sql.table.TableName;
import java.util.Set;

/**
 * What some statements needed to know when they were resolved. As long as the answers stay the same, so does the result.
 *
 * @param tables the tables and views that they asked for, whether or not these existed
 * @param complete whether nothing else can change the result. That is not so once a Python or Java
 *     function has been loaded.
 */
public record Lookups(Set<TableName> tables, boolean complete) {
    public static final Lookups NONE = new Lookups(Set.of(), true);
    public static final Lookups UNKNOWN = new Lookups(Set.of(), false);

    public Lookups {
        tables = Set.copyOf(tables);
    }
}
