package dev.daybreak.app.web.table.catalogue;

import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A table or view that is published, declared, or only named by a script.
 *
 * @param name as the scripts spell it, so {@code tmp_${bizdate}} stands for all its dates
 * @param stored the names under which it is published, in order: none, its own, or one for each date
 * @param shape as published, or else as declared
 */
public record CatalogueEntry(TableName name, List<TableName> stored, Shape shape) {

    public enum Kind {
        TABLE,
        VIEW,
        EXTERNAL_TABLE,
        /** Nothing declares it, as with the output of a gate, or its metadata is damaged. */
        UNKNOWN
    }

    public Kind kind() {
        if (shape.view().isPresent()) {
            return Kind.VIEW;
        }
        return shape.isUnknown() ? Kind.UNKNOWN : shape.holdsRows() ? Kind.TABLE : Kind.EXTERNAL_TABLE;
    }

    public boolean isPublished() {
        return !stored.isEmpty();
    }

    /** The name to query: for a dated table, that of its latest date. */
    public TableName latestName() {
        return isPublished() ? Collections.max(stored) : name;
    }

    public String comment() {
        return shape.table()
                .map(TableSchema::comment)
                .or(() -> shape.view().map(View::comment))
                .orElse("");
    }

    /** With the partition keys last. */
    public List<Column> columns() {
        return shape.table()
                .map(TableSchema::allColumns)
                .or(() -> shape.view().map(View::columns))
                .orElse(List.of());
    }

    public Optional<Column> column(String columnName) {
        return columns().stream()
                .filter(column -> column.name().equalsIgnoreCase(columnName))
                .findFirst();
    }

    public List<Column> partitionKeys() {
        return shape.table().map(TableSchema::partitionColumns).orElse(List.of());
    }
}
