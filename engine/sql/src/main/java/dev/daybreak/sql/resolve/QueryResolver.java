package dev.daybreak.sql.resolve;

import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Resolves whole queries: WITH, set operations, VALUES, and the clauses that order and cut their rows. */
final class QueryResolver {
    private final Environment environment;
    private final Context context;

    QueryResolver(Environment environment) {
        this.environment = environment;
        this.context = environment.context();
    }

    Relation resolve(Query query) {
        if (!query.with().isEmpty()) {
            return new QueryResolver(withCommonTables(query)).resolveBody(query);
        }
        return resolveBody(query);
    }

    /** VALUES whose cells are each converted to their column's type, as an INSERT needs. */
    Relation values(QueryBody.Values values, List<Column> columns) {
        List<List<Expr>> rows = cells(values);
        List<List<Expr>> converted = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            List<Expr> cells = rows.get(row);
            List<Expression> written = values.rows().get(row);
            converted.add(IntStream.range(0, cells.size())
                    .mapToObj(i -> context.conversions.assigned(cells.get(i), columns.get(i), written.get(i)))
                    .toList());
        }
        return new Relation.Values(
                columns.stream()
                        .map(column -> context.field(column.name(), column.type()))
                        .toList(),
                converted);
    }

    private Environment withCommonTables(Query query) {
        Bindings bindings = environment.bindings();
        Set<Name> seen = new HashSet<>();
        for (Query.CommonTable table : query.with()) {
            if (!seen.add(table.name())) {
                throw table.name().error(ErrorCode.INVALID_STATEMENT, "WITH defines " + table.name() + " twice");
            }
            bindings = bindings.with(table.name().value(), new Bindings.Table(table, bindings));
        }
        return environment.with(bindings);
    }

    private Relation resolveBody(Query query) {
        if (query.body() instanceof QueryBody.Select select) {
            return new SelectResolver(environment, select, query).resolve();
        }
        if (query.body() instanceof QueryBody.SetOperation operation && !context.settings.secondEdition()) {
            return setOperation(withTailOnLastOperand(operation, query));
        }
        Relation rows = query.body().accept(new Bodies());
        List<SelectedColumn> outputs = rows.fields().stream()
                .map(field -> new SelectedColumn(field.name(), field.ref(), query))
                .toList();
        Clause clause = Clause.perRow("ORDER BY").named("ORDER BY", Aliases.beforeColumns(outputs));
        Tail tail = Tail.resolve(
                query, outputs, environment.expressions(environment.noColumns(), clause), context.settings);
        return tail.applyTo(rows);
    }

    /** In the 1.0 edition, ORDER BY and LIMIT after a set operation belong to its last operand. */
    private static QueryBody.SetOperation withTailOnLastOperand(QueryBody.SetOperation operation, Query query) {
        List<QueryBody> operands = new ArrayList<>(operation.operands());
        QueryBody last = operands.remove(operands.size() - 1);
        operands.add(new Query(
                last.span(),
                List.of(),
                last,
                query.orderBy(),
                query.distributeBy(),
                query.sortBy(),
                query.limit(),
                query.offset()));
        return new QueryBody.SetOperation(operation.span(), operation.operator(), operation.all(), operands);
    }

    private Relation setOperation(QueryBody.SetOperation operation) {
        List<Relation> branches =
                operation.operands().stream().map(Query::of).map(this::resolve).toList();
        return SetOperations.combine(context, operation, branches);
    }

    private Relation values(QueryBody.Values values) {
        List<List<Expr>> rows = cells(values);
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < rows.get(0).size(); i++) {
            int column = i;
            List<Expr> cells = rows.stream().map(row -> row.get(column)).toList();
            DataType type = context.conversions.commonType(cells, "column " + (i + 1) + " of VALUES", values);
            fields.add(context.field(SelectedColumn.defaultName(i), type));
        }
        return new Relation.Values(
                fields,
                rows.stream()
                        .map(row -> IntStream.range(0, row.size())
                                .mapToObj(i -> context.conversions.to(
                                        row.get(i), fields.get(i).type()))
                                .toList())
                        .toList());
    }

    private List<List<Expr>> cells(QueryBody.Values values) {
        ExpressionResolver expressions = environment.expressions(environment.noColumns(), Clause.perRow("VALUES"));
        int width = values.rows().get(0).size();
        for (List<Expression> row : values.rows()) {
            if (row.size() != width) {
                throw row.get(0)
                        .error(
                                ErrorCode.INVALID_STATEMENT,
                                "this row has " + Relations.counted(row.size(), "value") + ", but the first has "
                                        + width);
            }
        }
        return values.rows().stream().map(expressions::resolveAll).toList();
    }

    private final class Bodies implements QueryBody.Visitor<Relation> {
        @Override
        public Relation visit(QueryBody.Select node) {
            return resolve(Query.of(node));
        }

        @Override
        public Relation visit(QueryBody.SetOperation node) {
            return setOperation(node);
        }

        @Override
        public Relation visit(QueryBody.Values node) {
            return values(node);
        }

        @Override
        public Relation visit(Query node) {
            return resolve(node);
        }
    }
}
