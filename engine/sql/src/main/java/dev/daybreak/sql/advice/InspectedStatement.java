package dev.daybreak.sql.advice;

import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.setting.Settings;
import dev.daybreak.sql.syntax.Children;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.Query;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.syntax.TableExpression;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A statement under inspection, with what is known around it. */
final class InspectedStatement {
    private final Statement statement;
    private final Plan plan;
    private final Schemas schemas;
    private final Settings settings;
    private final TaskFacts task;
    private final Predicate<TableName> fresh;
    private final Map<Class<?>, List<Node>> nodes = new HashMap<>();
    private final Map<String, Query> commonTables = new HashMap<>();

    InspectedStatement(
            Statement statement,
            Plan plan,
            Schemas schemas,
            Settings settings,
            TaskFacts task,
            Predicate<TableName> fresh) {
        this.statement = statement;
        this.plan = plan;
        this.schemas = schemas;
        this.settings = settings;
        this.task = task;
        this.fresh = fresh;
        for (Node node : Children.all(statement, Node.class)) {
            nodes.computeIfAbsent(node.getClass(), type -> new ArrayList<>()).add(node);
        }
        all(Query.CommonTable.class)
                .forEach(entry -> commonTables.put(entry.name().value(), entry.query()));
    }

    Statement statement() {
        return statement;
    }

    Plan plan() {
        return plan;
    }

    Settings settings() {
        return settings;
    }

    TaskFacts task() {
        return task;
    }

    /** Whether the script has made the table anew, so that it holds only this run's rows. */
    boolean isFresh(TableName table) {
        return fresh.test(table);
    }

    /** The nodes of one record type, parents first. */
    <T extends Record & Node> Stream<T> all(Class<T> type) {
        return nodes.getOrDefault(type, List.of()).stream().map(type::cast);
    }

    /** Empty also for a name that a WITH entry has, anywhere in the statement. */
    Optional<TableSchema> schema(TableExpression.Table table) {
        return query(table).isPresent() ? Optional.empty() : schemas.find(Lineage.table(table.name(), task.names()));
    }

    /** The query that a member of a FROM clause stands for, if it is a subquery or a WITH entry. */
    Optional<Query> query(TableExpression source) {
        if (source instanceof TableExpression.Table table) {
            return Optional.ofNullable(commonTables.get(table.name().toString()));
        }
        return source instanceof TableExpression.Derived derived ? Optional.of(derived.query()) : Optional.empty();
    }

    Optional<QueryBody.Select> select(TableExpression source) {
        return query(source)
                .map(Query::body)
                .filter(QueryBody.Select.class::isInstance)
                .map(QueryBody.Select.class::cast);
    }
}
