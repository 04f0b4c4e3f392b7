package dev.daybreak.sql.resolve;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.FileLayout;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Resource;
import dev.daybreak.sql.plan.Target;
import dev.daybreak.sql.plan.UserFunction;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.print.SqlPrinter;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ListAssert;

/** One script's session over plain DuckDB tables: the least that it takes to run what the resolver plans. */
final class Sandbox implements Schemas {
    private static final AtomicInteger SANDBOXES = new AtomicInteger();

    /** Test classes run side by side, and a connection serves one query at a time. */
    private static final ThreadLocal<Connection> DUCKDB = ThreadLocal.withInitial(Sandbox::connect);

    private final String schema = "sandbox" + SANDBOXES.incrementAndGet();
    private final DeclaredSchemas declared = new DeclaredSchemas();
    private final Resolver resolver = new Resolver(new ProjectNames(Set.of("shop")), ZoneOffset.UTC, Clock.systemUTC());

    Sandbox(String script) {
        execute("CREATE SCHEMA " + schema);
        run(script);
    }

    /** The rows of the script's last statement, each as its values with a space between. */
    ListAssert<String> rows(String script) {
        return assertThat(run(script).stream().map(row -> String.join(" ", row)).toList());
    }

    /** The names and types of a query's columns. */
    ListAssert<String> columns(String query) {
        return assertThat(relation(query).fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList());
    }

    /** The one line that the script is refused with. */
    AbstractStringAssert<?> error(String script) {
        try {
            run(script);
        } catch (DaybreakException e) {
            return assertThat(e.getMessage());
        }
        throw new AssertionError("accepted: " + script);
    }

    Plan plan(String statement) {
        return resolver.resolve(
                Parser.parse(SourceText.of("", statement)).statements().get(0), this);
    }

    /** DuckDB's physical plan for a query. */
    String explain(String query) {
        return execute("EXPLAIN (FORMAT json) " + print(relation(query))).get(0).get(1);
    }

    List<List<String>> run(String script) {
        List<List<String>> rows = List.of();
        for (Statement statement : Parser.parse(SourceText.of("", script)).statements()) {
            Plan plan = resolver.resolve(statement, this);
            rows = run(plan);
            declared.apply(plan);
        }
        return rows;
    }

    @Override
    public Optional<TableSchema> find(TableName name) {
        return declared.find(name);
    }

    @Override
    public Optional<FileLayout> findFiles(TableName name) {
        return Optional.empty();
    }

    @Override
    public Optional<View> findView(TableName name) {
        return declared.findView(name);
    }

    @Override
    public Collection<TableName> names() {
        return declared.names();
    }

    @Override
    public Optional<UserFunction> findFunction(String name) {
        return declared.findFunction(name);
    }

    @Override
    public Optional<Resource> findResource(String name) {
        return declared.findResource(name);
    }

    @Override
    public FunctionLoader functionLoader() {
        return declared.functionLoader();
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public Optional<String> latestPartition(TableName table) {
        String key = find(table).orElseThrow().partitionColumns().get(0).name();
        return execute("SELECT " + key + " FROM " + stored(table) + " ORDER BY 1 DESC").stream()
                .map(row -> row.get(0))
                .findFirst();
    }

    @Override
    public boolean hasPartition(TableName table, Partition partition) {
        return !execute("FROM " + stored(table) + where(partition)).isEmpty();
    }

    private List<List<String>> run(Plan plan) {
        if (plan instanceof Plan.Query query) {
            return execute(print(query.rows()));
        }
        if (plan instanceof Plan.CreateTable create) {
            execute(create.table().allColumns().stream()
                    .map(column -> Dialect.DUCKDB.quote(column.name()) + " " + Dialect.DUCKDB.typeName(column.type()))
                    .collect(joining(
                            ", ",
                            "CREATE OR REPLACE TABLE " + stored(create.table().name()) + " (",
                            ")")));
            create.rows().ifPresent(rows -> replace(create.table(), List.of(), rows));
        } else if (plan instanceof Plan.Write write) {
            for (Plan.Insert insert : write.inserts()) {
                Target target = insert.target();
                replace(target.table(), target.overwrite() ? List.of(target.partition()) : List.of(), insert.rows());
            }
        } else if (plan instanceof Plan.Rewrite rewrite) {
            List<List<String>> changes = execute(print(rewrite.changes()));
            List<Partition> partitions =
                    changes.stream().map(row -> partition(rewrite.table(), row)).toList();
            replace(rewrite.table(), partitions, rewrite.rowsOf(partitions));
            return changes;
        }
        return List.of();
    }

    private void replace(TableSchema table, List<Partition> partitions, Relation rows) {
        execute("CREATE OR REPLACE TEMP TABLE staged AS " + print(rows));
        partitions.forEach(partition -> execute("DELETE FROM " + stored(table.name()) + where(partition)));
        execute("INSERT INTO " + stored(table.name()) + " FROM staged");
    }

    private static Partition partition(TableSchema table, List<String> keys) {
        Map<String, String> values = new LinkedHashMap<>();
        table.partitionColumns().forEach(key -> values.put(key.name(), keys.get(values.size())));
        return new Partition(values);
    }

    private static String where(Partition partition) {
        return partition.values().entrySet().stream()
                .map(key -> " AND " + key.getKey() + " = '" + key.getValue() + "'")
                .collect(joining("", " WHERE true", ""));
    }

    private Relation relation(String query) {
        return plan(query).relations().get(0);
    }

    private String print(Relation relation) {
        return SqlPrinter.print(
                relation, Dialect.DUCKDB, scan -> stored(scan.table().name()));
    }

    private String stored(TableName table) {
        return schema + "." + Dialect.DUCKDB.quote(table.toString());
    }

    private static List<List<String>> execute(String sql) {
        try (var statement = DUCKDB.get().createStatement()) {
            List<List<String>> rows = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                    }
                    rows.add(row);
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + "\n" + sql, e);
        }
    }

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:memory:sandboxes");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
