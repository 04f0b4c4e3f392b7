package dev.daybreak.sql.flow;

import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.DerivedSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Optional;

/**
 * Presents each view to the resolver as a table with the view's columns, so that a query is traced to the view and not
 * to the tables beneath it. A view with parameters is still expanded, since its rows depend on the call.
 */
record ViewsAsTables(Schemas base) implements DerivedSchemas {
    static TableSchema asTable(View view) {
        return new TableSchema(view.name(), view.columns(), List.of());
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        return base.find(name)
                .or(() -> base.findView(name)
                        .filter(view -> !view.hasParameters())
                        .map(ViewsAsTables::asTable));
    }

    @Override
    public Optional<View> findView(TableName name) {
        return base.findView(name).filter(View::hasParameters);
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        return base.findFiles(name);
    }
}
