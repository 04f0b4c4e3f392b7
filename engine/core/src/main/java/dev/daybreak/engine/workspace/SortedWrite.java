package dev.daybreak.engine.workspace;

import dev.daybreak.engine.StageTarget;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Ordering;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.table.TableSchema.SortColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves a query's final SORT BY out of the query and into the {@link StageTarget}, so that each file is sorted as it is
 * written. Left in the query, the order would be lost when the rows are split among partitions, and DISTRIBUTE BY would
 * take precedence over it.
 */
record SortedWrite(Relation rows, StageTarget target) {
    static SortedWrite of(Relation rows, StageTarget target) {
        Map<Field, String> columns = new HashMap<>();
        for (int i = 0; i < target.columns().size(); i++) {
            columns.put(rows.fields().get(i), target.columns().get(i).name());
        }
        return target.sortedBy().isEmpty() ? of(rows, columns, target) : new SortedWrite(rows, target);
    }

    /** @param columns the fields of {@code rows} that reach the files unchanged, with their names there */
    private static SortedWrite of(Relation rows, Map<Field, String> columns, StageTarget target) {
        if (rows instanceof Relation.Project project) {
            SortedWrite below = of(project.input(), passedOn(project, columns), target);
            return new SortedWrite(new Relation.Project(below.rows, project.columns()), below.target);
        }
        if (!(rows instanceof Relation.Sort sort)
                || (target.dynamicKeys().isEmpty() && sort.distribution().isEmpty())) {
            return new SortedWrite(rows, target);
        }
        List<SortColumn> keys = leadingColumns(sort.order(), columns);
        if (keys.isEmpty()) {
            return new SortedWrite(rows, target);
        }
        return new SortedWrite(
                new Relation.Sort(sort.input(), sort.distribution(), List.of()),
                new StageTarget(target.folder(), target.columns(), target.dynamicKeys(), keys));
    }

    private static Map<Field, String> passedOn(Relation.Project project, Map<Field, String> columns) {
        Map<Field, String> inputs = new HashMap<>();
        for (Assignment column : project.columns()) {
            String name = columns.get(column.field());
            if (name != null && column.value() instanceof Expr.Ref input) {
                inputs.put(input.field(), name);
            }
        }
        return inputs;
    }

    private static List<SortColumn> leadingColumns(List<Ordering> order, Map<Field, String> columns) {
        List<SortColumn> keys = new ArrayList<>();
        for (Ordering key : order) {
            String name = key.value() instanceof Expr.Ref column ? columns.get(column.field()) : null;
            if (name == null) {
                break;
            }
            keys.add(new SortColumn(name, key.descending()));
        }
        return keys;
    }
}
