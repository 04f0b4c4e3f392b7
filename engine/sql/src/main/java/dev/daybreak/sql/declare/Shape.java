package dev.daybreak.sql.declare;

import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.Optional;

/**
 * The definition behind a name: a table's schema, a view, or {@link #UNKNOWN}. What a statement declares and what the
 * warehouse has both take this form, so that they can be compared.
 *
 * @param files those of an external table
 */
public record Shape(Optional<TableSchema> table, Optional<View> view, Optional<FileLayout> files) {
    public static final Shape UNKNOWN = new Shape(Optional.empty(), Optional.empty(), Optional.empty());

    public static Shape of(Schemas schemas, TableName name) {
        return new Shape(schemas.find(name), schemas.findView(name), schemas.findFiles(name));
    }

    public static Shape of(TableSchema table) {
        return new Shape(Optional.of(table), Optional.empty(), Optional.empty());
    }

    public static Shape createdBy(Plan plan) {
        if (plan instanceof Plan.CreateTable create) {
            return new Shape(Optional.of(create.table()), Optional.empty(), create.external());
        }
        return plan instanceof Plan.CreateView create
                ? new Shape(Optional.empty(), Optional.of(create.view()), Optional.empty())
                : UNKNOWN;
    }

    public boolean isUnknown() {
        return table.isEmpty() && view.isEmpty();
    }

    /** Whether the warehouse keeps rows for it. A view or an external table can be replaced without losing any. */
    public boolean holdsRows() {
        return table.isPresent() && files.isEmpty();
    }

    public Shape named(TableName name) {
        return new Shape(
                table.map(old -> new TableSchema(
                        name,
                        old.columns(),
                        old.partitionColumns(),
                        old.lifecycleDays(),
                        old.comment(),
                        old.sortedBy())),
                view.map(old -> old.named(name)),
                files);
    }

    /** The plan that creates it under a free name. */
    public Plan creation() {
        return table.<Plan>map(schema -> new Plan.CreateTable(schema, false, Optional.empty(), files))
                .or(() -> view.map(Plan.CreateView::new))
                .orElseGet(Plan.Nothing::new);
    }

    public void declareIn(DeclaredSchemas schemas) {
        schemas.apply(creation());
    }

    /** Like equality, but the layout and the remarks of a view's query do not count. */
    boolean meansTheSameAs(Shape other) {
        if (view.isEmpty() || other.view.isEmpty()) {
            return equals(other);
        }
        return view.get().columns().equals(other.view.get().columns())
                && view.get().comment().equals(other.view.get().comment())
                && hasTheQueryOf(other);
    }

    boolean hasTheQueryOf(Shape other) {
        return view.isPresent()
                && other.view.isPresent()
                && Declaration.sayTheSame(view.get().sql(), other.view.get().sql());
    }
}
