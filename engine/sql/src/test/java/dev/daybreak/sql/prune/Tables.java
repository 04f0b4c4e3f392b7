package dev.daybreak.sql.prune;

import static java.util.stream.Collectors.joining;

import dev.daybreak.sql.function.Dialect;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.print.SqlPrinter;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.PartitionFilter;
import dev.daybreak.sql.table.ProjectNames;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Two partitioned tables in DuckDB, on which a query can run with and without pruning. */
public final class Tables {
    static final List<String> DAYS = List.of("20220930", "20221001", "20221002", "20221003");

    private static final DeclaredSchemas SCHEMAS = new DeclaredSchemas();
    private static final Connection DUCKDB = connect();

    static {
        for (String table : List.of("a", "b")) {
            SCHEMAS.apply(plan("CREATE TABLE " + table + " (k BIGINT) PARTITIONED BY (ds STRING)"));
        }
        SCHEMAS.apply(plan("CREATE VIEW v AS SELECT k, ds AS day FROM a"));
    }

    private Tables() {}

    public static Schemas schemas() {
        return SCHEMAS;
    }

    public static Resolver resolver() {
        return new Resolver(ProjectNames.NONE, ZoneOffset.UTC, Clock.systemUTC());
    }

    static Relation relation(String query) {
        return plan(query).relations().get(0);
    }

    public static List<String> days(PartitionFilter filter) {
        return DAYS.stream()
                .filter(day -> filter.matches(new Partition(Map.of("ds", day))))
                .toList();
    }

    /** Each table lacks a different third of the keys on each day, so that every join has unmatched rows. */
    static List<String> rows(Relation relation, Function<Relation.Scan, PartitionFilter> partitions) {
        String sql = SqlPrinter.print(relation, Dialect.DUCKDB, scan -> {
            String days = days(partitions.apply(scan)).stream()
                    .map(day -> "'" + day + "'")
                    .collect(joining(", "));
            return "(SELECT k, ds FROM range(4) r(k), unnest([%s]::TEXT[]) d(ds) WHERE (k + ds::BIGINT) %% 3 <> %d)"
                    .formatted(days, scan.table().name().name().equals("a") ? 0 : 1);
        });
        try (var statement = DUCKDB.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT concat_ws(' ', *COLUMNS(*)) FROM (" + sql + ") ORDER BY 1")) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.getString(1));
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    private static Plan plan(String statement) {
        return resolver()
                .resolve(Parser.parse(SourceText.of("", statement)).statements().get(0), SCHEMAS);
    }

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
