package dev.daybreak.project.schema;

import dev.daybreak.sql.declare.Shape;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.DerivedSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Map;
import java.util.Optional;

/**
 * A read-only view of some schemas in which a few tables are replaced. It shows a task its tables as they were before
 * the task's own DDL, for example.
 */
public final class Overlay implements DerivedSchemas {
    private final Schemas base;
    private final Map<TableName, Shape> differing;

    Overlay(Schemas base, Map<TableName, Shape> differing) {
        this.base = base;
        this.differing = differing;
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        Shape shape = differing.get(name);
        return shape == null ? base.find(name) : shape.table();
    }

    @Override
    public Optional<View> findView(TableName name) {
        Shape shape = differing.get(name);
        return shape == null ? base.findView(name) : shape.view();
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        Shape shape = differing.get(name);
        return shape == null ? base.findFiles(name) : shape.files();
    }

    @Override
    public Schemas base() {
        return base;
    }
}
