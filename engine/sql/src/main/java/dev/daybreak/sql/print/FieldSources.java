package dev.daybreak.sql.print;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.table.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the fields of a plan that are a table's column under another name. Every value of such a field is NULL or
 * comes from that column, so what is known about the column's values holds for the field too.
 */
public final class FieldSources {
    private final Map<Field, StoredColumn> scanned = new HashMap<>();
    private final Map<Field, Field> renamed = new HashMap<>();

    /** The fields that are computed, or that get their values from more than one place. */
    private final Set<Field> unknown = new HashSet<>();

    public FieldSources(Relation plan) {
        Trees.walk(plan, this::note);
    }

    public Optional<StoredColumn> of(Field field) {
        Field earlier = renamed.get(field);
        if (unknown.contains(field) || (earlier != null && scanned.containsKey(field))) {
            return Optional.empty();
        }
        return earlier == null ? Optional.ofNullable(scanned.get(field)) : of(earlier);
    }

    private void note(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            List<Column> columns = scan.table().allColumns();
            for (int i = 0; i < columns.size(); i++) {
                define(scanned, scan.fields().get(i), new StoredColumn(scan, columns.get(i)));
            }
        } else if (relation instanceof Relation.Project project) {
            project.columns().forEach(this::note);
        } else if (relation instanceof Relation.Shared shared) {
            List<Field> inner = shared.body().fields();
            for (int i = 0; i < inner.size(); i++) {
                note(new Assignment(shared.fields().get(i), inner.get(i).ref()));
            }
        } else if (relation instanceof Relation.Aggregate aggregate) {
            aggregate.aggregates().forEach(this::note);
        } else if (relation instanceof Relation.Generate generate) {
            unknown.addAll(generate.generated());
        } else if (!(relation instanceof Relation.Unary || relation instanceof Relation.Join)) {
            unknown.addAll(relation.fields());
        }
    }

    private void note(Assignment column) {
        if (!(column.value() instanceof Expr.Ref ref)) {
            unknown.add(column.field());
        } else if (!ref.field().equals(column.field())) {
            define(renamed, column.field(), ref.field());
        }
    }

    private <T> void define(Map<Field, T> sources, Field field, T source) {
        T other = sources.putIfAbsent(field, source);
        if (other != null && !other.equals(source)) {
            unknown.add(field);
        }
    }
}
