package dev.daybreak.sql.print;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Takes out of a plan the columns that it only passes along and never uses. An engine would not read them anyway, but it
 * would parse and look up each name at every level of the query, which takes milliseconds for a few wide tables.
 */
final class UnreadColumns {
    private final Set<Field> read = new HashSet<>();

    /** The fields that a projection copies into each field. They are read only if that one is. */
    private final SetMultimap<Field, Field> copied = HashMultimap.create();

    private final IdentityHashMap<Relation.Scan, Relation.Scan> originals = new IdentityHashMap<>();
    private final Relation plan;

    UnreadColumns(Relation whole) {
        Set<Field> used = new HashSet<>(whole.fields());
        Trees.walk(whole, relation -> noteUses(relation, used));
        used.forEach(this::markRead);
        plan = Trees.rewrite(whole, this::narrowed);
    }

    /** The plan without those columns. */
    Relation plan() {
        return plan;
    }

    /** A scan of {@link #plan} as it was before. */
    Relation.Scan original(Relation.Scan scan) {
        return originals.getOrDefault(scan, scan);
    }

    private void noteUses(Relation relation, Set<Field> used) {
        if (relation instanceof Relation.Project project) {
            for (Assignment column : project.columns()) {
                if (column.value() instanceof Expr.Ref ref) {
                    copied.put(column.field(), ref.field());
                } else {
                    noteUses(column.value(), used);
                }
            }
            return;
        }
        if (relation instanceof Relation.Aggregate aggregate) {
            used.addAll(aggregate.keys());
        } else if (!takesFieldsByName(relation)) {
            Trees.inputs(relation).forEach(input -> used.addAll(input.fields()));
        }
        Trees.expressions(relation).forEach(expression -> noteUses(expression, used));
    }

    private static void noteUses(Expr expression, Set<Field> used) {
        Trees.walk(expression, part -> {
            if (part instanceof Expr.Ref ref) {
                used.add(ref.field());
            } else if (part instanceof Expr.Subquery subquery && subquery.kind() != Expr.Subquery.Kind.EXISTS) {
                used.addAll(subquery.relation().fields());
            }
        });
    }

    private void markRead(Field field) {
        if (read.add(field)) {
            copied.get(field).forEach(this::markRead);
        }
    }

    /** The other relations, such as a UNION, take their inputs' fields by position, and so need them all. */
    private static boolean takesFieldsByName(Relation relation) {
        return relation instanceof Relation.Unary
                || relation instanceof Relation.Join
                || relation instanceof Relation.Generate;
    }

    /** A computed column stays even if it is unread, because earlier steps add such columns to steer the engine. */
    private Relation narrowed(Relation relation) {
        if (relation instanceof Relation.Project project) {
            return new Relation.Project(
                    project.input(),
                    project.columns().stream()
                            .filter(column -> read.contains(column.field()) || !(column.value() instanceof Expr.Ref))
                            .toList());
        }
        return relation instanceof Relation.Scan scan ? withReadColumns(scan) : relation;
    }

    private Relation.Scan withReadColumns(Relation.Scan scan) {
        List<Column> all = scan.table().allColumns();
        List<Column> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            if (read.contains(scan.fields().get(i))) {
                columns.add(all.get(i));
                fields.add(scan.fields().get(i));
            }
        }
        TableSchema table = new TableSchema(scan.table().name(), columns, List.of());
        Relation.Scan narrowed = new Relation.Scan(scan.id(), table, fields, scan.position());
        originals.put(narrowed, scan);
        return narrowed;
    }
}
