package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Conditions;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.table.TableSchema;
import dev.daybreak.sql.type.DataType.Primitive;
import java.util.List;

/** Answers DESC and SHOW CREATE TABLE, which need nothing but schemas. */
record Descriptions(Environment environment) {
    Plan describe(Command.Describe describe) {
        Context context = environment.context();
        TableSchema table = context.schemas
                .findView(context.tableName(describe.table()))
                .map(view -> new TableSchema(view.name(), view.columns(), List.of()))
                .orElseGet(() -> context.table(describe.table()));
        if (describe.partition() != null) {
            new PartitionResolver(environment, table).existing(describe.partition());
        }
        List<Field> fields = List.of(
                context.field("column", Primitive.STRING),
                context.field("type", Primitive.STRING),
                context.field("partition", Primitive.BOOLEAN),
                context.field("comment", Primitive.STRING));
        List<List<Expr>> rows = table.allColumns().stream()
                .map(column -> List.of(
                        Literals.text(column.name()),
                        Literals.text(column.type().toString()),
                        table.partitionColumns().contains(column) ? Conditions.TRUE : Conditions.FALSE,
                        Literals.text(column.comment())))
                .toList();
        return new Plan.Query(new Relation.Values(fields, rows));
    }

    Plan showCreate(Command.ShowCreateTable show) {
        Context context = environment.context();
        String ddl = context.schemas
                .findView(context.tableName(show.table()))
                .map(CreateStatements::shown)
                .orElseGet(() -> CreateStatements.shown(context.table(show.table())));
        return new Plan.Query(new Relation.Values(
                List.of(context.field("statement", Primitive.STRING)), List.of(List.of(Literals.text(ddl)))));
    }
}
