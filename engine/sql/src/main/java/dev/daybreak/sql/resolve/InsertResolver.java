package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.Write;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Resolves INSERT. Values go to columns by position, never by name. */
record InsertResolver(Environment environment) {
    Plan resolve(List<Write.Insert> written) {
        if (written.size() > 1) {
            environment
                    .context()
                    .sameRows
                    .expectInBoth(written.get(0).query(), written.get(1).query());
        }
        List<Plan.Insert> inserts = new ArrayList<>();
        for (Write.Insert statement : written) {
            Plan.Insert insert = resolve(statement);
            inserts.forEach(earlier -> requireApart(earlier.target(), insert.target(), statement));
            inserts.add(insert);
        }
        return new Plan.Write(List.copyOf(inserts));
    }

    /** The columns of a table that a statement lists. */
    static List<Column> listed(TableSchema table, List<Name> names) {
        List<Column> columns = new ArrayList<>();
        for (Name name : names) {
            Column column = column(table, name);
            if (columns.contains(column)) {
                throw name.error(ErrorCode.INVALID_STATEMENT, "column " + name + " is listed twice");
            }
            columns.add(column);
        }
        return columns;
    }

    static Column column(TableSchema table, Name name) {
        return table.column(name.value()).orElseThrow(() -> {
            List<String> known = table.allColumns().stream().map(Column::name).toList();
            return name.error(
                    ErrorCode.UNKNOWN_COLUMN,
                    "no column " + name + " in " + table.name() + Suggestions.didYouMean(name.value(), known));
        });
    }

    private Plan.Insert resolve(Write.Insert insert) {
        Context context = environment.context();
        TableSchema table;
        try {
            table = context.table(insert.table());
        } catch (UnknownDefinition unknownTarget) {
            // The query can be checked all the same.
            environment.query(insert.query());
            throw unknownTarget;
        }
        Target target = new PartitionResolver(environment, table).target(insert.partition(), insert.overwrite());
        List<Column> supplied = supplied(insert, target);
        Relation rows = rows(insert, target, supplied);
        List<Field> fields = rows.fields();
        List<Assignment> columns = new ArrayList<>();
        ColumnRules rules = new ColumnRules(environment);
        List<String> suppliedNames = supplied.stream().map(Column::name).toList();
        for (Column column : table.allColumns()) {
            int index = suppliedNames.indexOf(column.name());
            String fixed = target.partition().values().get(column.name());
            Expr value = index >= 0
                    ? fields.get(index).ref()
                    : fixed == null ? rules.omitted(column, insert) : Literals.text(fixed);
            Node written = index >= 0 ? item(insert.query(), index, fields.size()) : insert;
            columns.add(context.assign(column.name(), rules.assigned(value, column, written)));
        }
        Relation filled = new Relation.Project(rows, List.copyOf(columns));
        Plan.Insert plan = table.primaryKey().isEmpty()
                ? new Plan.Insert(target, filled)
                : new Upsert(context, target, insert).of(filled);
        return new Plan.Insert(
                plan.target(),
                plan.rows(),
                supplied.stream().map(Column::name).toList(),
                fields.stream().map(Field::name).toList());
    }

    /** The columns that the query fills, in its order. */
    private static List<Column> supplied(Write.Insert insert, Target target) {
        TableSchema table = target.table();
        for (Name name : insert.columns()) {
            if (target.partition().values().containsKey(name.value())) {
                throw name.error(ErrorCode.INVALID_STATEMENT, name + " already has its value from PARTITION");
            }
        }
        List<Column> named = insert.columns().isEmpty() ? table.columns() : listed(table, insert.columns());
        return Stream.concat(named.stream(), target.dynamicKeys().stream())
                .distinct()
                .toList();
    }

    private Relation rows(Write.Insert insert, Target target, List<Column> supplied) {
        Query query = insert.query();
        if (query.body() instanceof QueryBody.Values values && query.equals(Query.of(values))) {
            requireWidth(insert, target, supplied, values.rows().get(0).size());
            return new QueryResolver(environment).values(values, supplied);
        }
        Relation rows = environment.query(query);
        requireWidth(insert, target, supplied, rows.fields().size());
        return rows;
    }

    private static void requireWidth(Write.Insert insert, Target target, List<Column> supplied, int width) {
        if (width == supplied.size()) {
            return;
        }
        String hint = "";
        if (width > supplied.size() && !target.partition().values().isEmpty()) {
            hint = "; a key that has its value in PARTITION is not selected";
        } else if (width < supplied.size() && !target.dynamicKeys().isEmpty()) {
            hint = insert.partition() == null
                    ? "; the table is partitioned, so add a PARTITION clause"
                    : "; dynamic partition keys are selected last";
        }
        throw insert.table()
                .error(
                        ErrorCode.INVALID_STATEMENT,
                        "%s takes %s here, but the query gives %d%s"
                                .formatted(
                                        target.table().name(),
                                        Relations.counted(supplied.size(), "column"),
                                        width,
                                        hint));
    }

    /** The item of the select list that gives a column, where stars do not hide which that is. */
    private static Node item(Query query, int index, int width) {
        return query.body() instanceof QueryBody.Select select && select.items().size() == width
                ? select.items().get(index)
                : query;
    }

    private static void requireApart(Target first, Target second, Write.Insert written) {
        TableName table = second.table().name();
        if (!first.table().name().equals(table)) {
            return;
        }
        if (PartitionFilter.of(first.partition()).overlaps(PartitionFilter.of(second.partition()))) {
            throw written.table()
                    .error(
                            ErrorCode.INVALID_STATEMENT,
                            "one statement cannot write " + (second.table().isPartitioned() ? "a partition of " : "")
                                    + table + " twice");
        }
        if (first.overwrite() != second.overwrite()) {
            throw written.table()
                    .error(
                            ErrorCode.INVALID_STATEMENT,
                            "one statement cannot both overwrite " + table + " and add to it");
        }
    }
}
